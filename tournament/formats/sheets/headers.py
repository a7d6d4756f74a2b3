"""What the headers of a roster or a sheet of results mean, in English and Spanish."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from operator import itemgetter

from rackside.base.plain.text import fold
from tournament.formats.columns import Column

Columns = dict[Column, int]
NAMES = {Column.NAME, Column.GIVEN, Column.FAMILY}

_PUPIL = re.compile("pupils?|students?|alumn[oa]s?|estudiantes?")
_PERSON = re.compile(rf"{_PUPIL.pattern}|player|partner|jugadora?|participante?|integrante")

# Each is matched against a header's words run together. A better header comes before a worse.
_HEADERS = {
    Column.GIVEN: ["(first|given|fore|christian)names?|first|given|nombredepila|prenom|vorname"],
    Column.FAMILY: ["(last|family|sur)names?|last|(primer)?apellidos?|nachname"],
    Column.NAME: [
        "(players?|participants?|entrants?|full|your|display)*names?(lastfirst|firstlast)?|nom"
        "|nombres?(completo|yapellidos?|(del?)?jugadora?)?|apellidos?y?nombres?",
        "players?|participants?|entrants?|competitors?|jugador(a|es)?|participantes?|who",
        f"({_PUPIL.pattern})(name)?|nombredel?a?({_PUPIL.pattern})",
    ],
    Column.DEVIATION: ["(coco)?(rating)?deviation|desviacion"],
    Column.RATING: [
        "ratings?|elo|rtg|rtng|puntuacion|valoracion|coeficiente|indice",
        "(?!new|post|perf|opp|final)(.*(rating|rtg)|elo.+|.+elo$).*|puntuacion.*|puntos|clasificacion",
    ],
    Column.DIVISION: ["div(ision)?(name)?", "section|seccion|group|grupo|flight"],
    Column.CLASS: ["(prize|rating)?class|clase", "category|categoria"],
    Column.TEAM: ["team(name)?|equipo", "club", "country|pais"],
    Column.SCHOOL: ["school(name)?|escuela|colegio|instituto|centro(educativo|escolar)?"],
    Column.AGE: ["age|edad"],
    Column.GRADE: ["(school)?grade(level)?|(grado|curso)(escolar)?", "(school)?year(group)?|ano"],
    Column.CAREER_GAMES: ["(career|lifetime)games|gamesplayed|partidasjugadas"],
    Column.LAST_PLAYED: ["last(played|event|tournament)(date)?|ultim[oa](torneo|partida)"],
    Column.MEMBER: [
        "(naspa|wespa|absp|fise|member(ship)?)+(id|no|nr|num|number)?"
        "|(no?|num|numero)?(de)?(socio|miembro|licencia|afiliado|afiliacion|federado)",
        "(player)?id",
    ],
    Column.CONTACT: ["e?mail(address)?|correo(electronico)?|contacto?", "(tele)?phone|telefono"],
    Column.ROUND: [
        "(which)?(round|rnd|rd|r)(no|num|number)?|(no?|numero)?(de)?ronda|jornada",
        "game(no|num|number)?|partida",
    ],
    Column.TABLE: ["(table|board)(no|num|number)?|mesa|tablero"],
    Column.STARTED: [
        "(who)?(start(s|ed|er)?|wentfirst)|.*firstorsecond|.*gofirst"
        "|(quien)?(empezo|empieza|comenzo|comienza|salio|sale|inicio|abrio)"
    ],
    Column.KIND: ["kind|type|tipo"],
}
_ANY_HEADER = re.compile(
    "|".join(
        f"(?P<{column.name}_{rank}>{pattern})"
        for column, patterns in _HEADERS.items()
        for rank, pattern in enumerate(patterns)
    )
)
_SCORE = re.compile(r"scores?|points|pts|puntos|puntuacion|puntaje|tantos|tanteo|marcador")
_WINNER = re.compile(r"w|win(ners?|ning)?|ganadora?|vencedora?")
_STARTER = re.compile(r"first|starter|primer[oa]?")
_FIRST = re.compile(rf"{_WINNER.pattern}|{_STARTER.pattern}|1|a|one|home|your|my|own|for|local")
_SECOND = re.compile(
    r"opp|opponents?|l|los(ers?|ing)|second|2|b|two|away|against|other|vs"
    r"|rival|oponente|contrincante|contrario|adversario|perdedora?|segund[oa]|visitante"
)
_EITHER = re.compile(r"players?|p|name|s|the|of|final|jugadora?|nombre|del?|la")


@dataclass(frozen=True)
class Sides:
    """The columns of a game: each player's name, and their scores in the same order."""

    names: tuple[int, int]
    scores: tuple[int, int]
    winner_first: bool = False
    starter_first: bool = False


@lru_cache(maxsize=2000)
def _words(header: str) -> tuple[str, ...]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", header)
    return tuple(re.findall(r"[a-z]+|\d+", fold(re.sub(r"(?<=\S) ?\(.*\)", "", spaced))))


@lru_cache(maxsize=2000)
def _meaning(header: str) -> tuple[int, Column] | None:
    """How good a header it is, 0 being the best, and for which column."""
    found = _ANY_HEADER.fullmatch("".join(_words(header)))
    name, _gap, rank = ((found and found.lastgroup) or "").rpartition("_")
    return (int(rank), Column[name]) if found else None


def named_columns(cells: Sequence[str]) -> Columns:
    """Of two headers for one column the better counts, and then the earlier."""
    named = [(*meaning, i) for i, cell in enumerate(cells) if (meaning := _meaning(cell[:80]))]
    return {column: i for _rank, column, i in sorted(named, key=itemgetter(0, 2), reverse=True)}


def numbered_columns(cells: Sequence[str]) -> dict[int, Columns]:
    """By number, the columns of each person in a header such as `Player 1, Age 1, Player 2`."""
    people: dict[int, list[str]] = {}
    for index, cell in enumerate(cells[:100]):
        words = _words(cell[:80])
        if words[1:] and len(numbers := [word for word in words if word.isdecimal()]) == 1:
            rest = [w for w in words if not (w in (*numbers, "s", "del") or _PERSON.fullmatch(w))]
            own = people.setdefault(int(numbers[0]), [""] * len(cells))
            own[index] = " ".join(rest) or "name"
    found = {number: named_columns(own) for number, own in sorted(people.items())}
    return {n: own for n, own in found.items() if own.keys() & {Column.NAME, Column.GIVEN}}


def heads_pairs(cells: Sequence[str]) -> bool:
    """Whether it numbers its names. Beside a plain `Name`, numbered ones are only details."""
    return {1, 2} <= numbered_columns(cells).keys() and not named_columns(cells).keys() & NAMES


def names_pupils(header: str) -> bool:
    return any(map(_PUPIL.fullmatch, _words(header[:80])))


def names_person(header: str) -> bool:
    return any(map(_PERSON.fullmatch, _words(header[:80])))


def named_sides(cells: Sequence[str]) -> Sides | None:
    """The four columns that make a sheet one of results, if the header has them."""
    headers = {i: words for i, cell in enumerate(cells) if (words := _words(cell[:80]))}
    sides = {i: side for i, words in headers.items() if (side := _side(words)) is not None}
    scores = [i for i in sides if any(map(_SCORE.fullmatch, headers[i]))]
    names = [i for i in sides if i not in scores and len("".join(headers[i])) > 1]
    if len(names) != 2 or len(scores) != 2:
        return None
    if sides[scores[0]] == sides[scores[1]]:  # both are just "Score", in the order of the names
        sides |= {score: sides[name] for score, name in zip(scores, names, strict=True)}
    (a, b), (x, y) = (sorted(pair, key=sides.__getitem__) for pair in (names, scores))
    winner, starter = (any(map(word.fullmatch, headers[a])) for word in (_WINNER, _STARTER))
    return Sides((a, b), (x, y), winner, starter)


@lru_cache(maxsize=2000)
def _side(words: tuple[str, ...]) -> int | None:
    """-1 for a header about the first player, 1 the second, 0 either, and None for any other."""
    own = [word for word in words if not (_SCORE.fullmatch(word) or _EITHER.fullmatch(word))]
    if all(map(_FIRST.fullmatch, own)):
        return -1 if own else 0
    return 1 if all(map(_SECOND.fullmatch, own)) else None


def header_weight(cells: Sequence[str]) -> int:
    """How many columns a row names, if it could be a header; else 0."""
    cells = cells[:100]
    columns = named_columns(cells)
    if named_sides(cells):
        return len(columns) + 4
    if heads_pairs(cells):
        return len(columns) + 2
    return len(columns) if columns.keys() & NAMES else 0
