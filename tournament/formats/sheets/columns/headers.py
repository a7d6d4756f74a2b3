"""What the headers of a roster or a sheet of results mean, in English and Spanish."""

import re
from collections.abc import Sequence
from functools import lru_cache

from rackside.base.plain.text import fold
from tournament.formats.columns import Column

Columns = dict[Column, int]
NAMES = {Column.NAME, Column.GIVEN, Column.FAMILY}
NAME_PARTS = (Column.NAME, Column.GIVEN, Column.SECOND_GIVEN, Column.FAMILY, Column.SECOND_FAMILY)
PHRASED = 10  # added to the rank of a header that is known only once it is put more shortly

_PUPIL = re.compile("pupils?|students?|alumn[oa]s?|estudiantes?")
_PERSON = re.compile(rf"{_PUPIL.pattern}|player|partner|jugadora?|participante?|integrante")
_PLAYERS_NAME = re.compile(
    rf"(full)?(name|nombre)?({_PUPIL.pattern}|child|player|participante?|jugadora?)(full)?(name)?"
)

# Each is matched against a header's words run together. A better header comes before a worse.
_HEADERS = {
    Column.GIVEN: ["(first|given|fore|christian)names?|first|given|nombredepila|prenom|vorname"],
    Column.FAMILY: ["(last|family|sur)names?|last|(primer|1er)?apellidos?(paterno)?|nachname"],
    Column.SECOND_FAMILY: ["(second|2nd)(last|sur)name|(segundo|2d?o)apellido|apellidomaterno"],
    Column.NAME: [
        "(players?|participants?|entrants?|full|your|display)*names?(lastfirst|firstlast)?|nom"
        "|nombres?(completo|yapellidos?|(del?)?jugadora?)?|apellidos?y?nombres?",
        "players?|participants?|entrants?|competitors?|jugador(a|es)?|participantes?|who",
        f"({_PUPIL.pattern})(name)?|nombredel?a?({_PUPIL.pattern})",
    ],
    Column.DEVIATION: ["(coco)?(rating)?deviation|desviacion"],
    Column.RATING: [
        "(current)?ratings?|elo|rtg|rtng|puntuacion|valoracion|coeficiente|indice",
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
    Column.SPELLING: ["latinspelling|grafialatina"],
    Column.NOTE: ["staffnote|notainterna"],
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
_GRAMMAR = re.compile(
    "what|which|is|are|s|your|the|of|in|do|will|would|you|want|like|to|play|please|enter|current"
    "|cual|que|es|tu|su|el|la|del?|en|quieres?|jugar|actual"
)
_SCORE = re.compile(r"scores?|points|pts|puntos|puntuacion|puntaje|tantos|tanteo|marcador")
_WINNER = re.compile(r"w|win(ners?|ning)?|ganadora?|vencedora?")
_LOSER = re.compile(r"l|los(ers?|ing)|perdedora?")
_STARTER = re.compile(r"first|starter|primer[oa]?")
_FIRST = re.compile(rf"{_WINNER.pattern}|{_STARTER.pattern}|1|a|one|home|your|my|own|for|local")
_SECOND = re.compile(
    rf"{_LOSER.pattern}|opp|opponents?|second|2|b|two|away|against|other|vs"
    r"|rival|oponente|contrincante|contrario|adversario|segund[oa]|visitante"
)
_EITHER = re.compile(r"players?|p|name|s|the|of|what|is|was|final|jugadora?|nombre|del?|la")


@lru_cache(maxsize=2000)
def _words(header: str) -> tuple[str, ...]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", header)
    return tuple(re.findall(r"[a-z]+|\d+", fold(re.sub(r"(?<=\S) ?\(.*\)", "", spaced))))


def _known(words: Sequence[str]) -> tuple[int, Column] | None:
    found = _ANY_HEADER.fullmatch("".join(words))
    name, _gap, rank = ((found and found.lastgroup) or "").rpartition("_")
    return (int(rank), Column[name]) if found else None


@lru_cache(maxsize=2000)
def _meaning(header: str) -> tuple[int, Column] | None:
    """How good a header it is, 0 being the best, and for which column."""
    if plain := _known(words := _words(header)):
        return plain
    if words[1:] and words[-1] in ("1", "2") and _known(words[:-1]) == (0, Column.FAMILY):
        return PHRASED, Column.FAMILY if words[-1] == "1" else Column.SECOND_FAMILY
    short = [word for word in words if not _GRAMMAR.fullmatch(word)]
    # `What is your name?` is `Name`, and `Name of player` is `Player name`.
    found = short != list(words) and (_known(short) or _known(short[1:] + short[:1]))
    return (found[0] + PHRASED, found[1]) if found else None


def meanings(cells: Sequence[str]) -> list[tuple[int, int, Column]]:
    """The rank, position and kind of each header that is known: the better first."""
    known = ((i, _meaning(cell[:80])) for i, cell in enumerate(cells))
    return sorted((meaning[0], i, meaning[1]) for i, meaning in known if meaning)


def named_columns(cells: Sequence[str]) -> Columns:
    """Of two headers for one column the better counts, and then the earlier."""
    return {column: i for _rank, i, column in reversed(meanings(cells))}


def mentions(header: str) -> set[Column]:
    """What a header speaks of, such as a name and a school in `Name of your child's school`."""
    words = list(_words(header[:200]))
    found = set()
    while words:
        taken = 2 if _known(words[:2]) else 1
        if meaning := _known(words[:taken]):
            found.add(meaning[1])
        del words[:taken]
    return found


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
    people = numbered_columns(cells)
    numbered = {at for own in people.values() for at in own.values()}
    plain = any(column in NAMES and at not in numbered for _rank, at, column in meanings(cells))
    return {1, 2} <= people.keys() and not plain


def names_pupils(header: str) -> bool:
    return any(map(_PUPIL.fullmatch, _words(header[:80])))


def names_player(header: str) -> bool:
    """`Name of pupil`, as against a mere `Name`, which may be of whoever filled in a form."""
    words = [word for word in _words(header[:80]) if not _GRAMMAR.fullmatch(word)]
    return bool(_PLAYERS_NAME.fullmatch("".join(words)))


def names_person(header: str) -> bool:
    return any(map(_PERSON.fullmatch, _words(header[:80])))


def names_score(header: str) -> bool:
    return any(map(_SCORE.fullmatch, _words(header[:80])))


def game_columns(cells: Sequence[str]) -> Columns:
    """The two players of a game and any scores, if the header has two players."""
    headers = {i: words for i, cell in enumerate(cells) if (words := _words(cell[:80]))}
    sides = {i: side for i, words in headers.items() if (side := _side(words)) is not None}

    def says(word: re.Pattern[str], i: int) -> bool:
        return any(map(word.fullmatch, headers[i]))

    scores = [i for i in sides if says(_SCORE, i)]
    names = [i for i in sides if i not in scores and len("".join(headers[i])) > 1]
    columns = {}
    for column, word in ((Column.LOSER, _LOSER), (Column.WINNER, _WINNER)):
        if len(names) > 2 and (beside := [i for i in names if says(word, i)]):
            columns[column] = beside[-1]
            names.remove(beside[-1])
    if len(names) != 2 or len(scores) > 2:
        return {}
    a, b = sorted(names, key=sides.__getitem__)
    first = Column.WINNER if says(_WINNER, a) else Column.NAME
    columns[Column.STARTER if says(_STARTER, a) else first] = a
    columns[Column.LOSER if says(_LOSER, b) else Column.OPPONENT] = b
    if len(scores) < 2:
        return columns | dict(zip([Column.SCORE], scores, strict=False))
    if sides[scores[0]] == sides[scores[1]]:  # both are just "Score", in the order of the names
        sides |= {score: sides[name] for score, name in zip(scores, names, strict=True)}
    x, y = sorted(scores, key=sides.__getitem__)
    if says(_WINNER, x) or says(_LOSER, y):
        return columns | {Column.WINNER_SCORE: x, Column.LOSER_SCORE: y}
    return columns | {Column.SCORE: x, Column.OPPONENT_SCORE: y}


@lru_cache(maxsize=2000)
def _side(words: tuple[str, ...]) -> int | None:
    """-1 for a header about the first player, 1 the second, 0 either, and None for any other."""
    own = [word for word in words if not (_SCORE.fullmatch(word) or _EITHER.fullmatch(word))]
    if all(map(_FIRST.fullmatch, own)):
        return -1 if own else 0
    own = [word for word in own if word not in ("your", "my")]  # as in `Your opponent`
    return 1 if all(map(_SECOND.fullmatch, own)) else None


def header_weight(cells: Sequence[str]) -> int:
    """How many columns a row names, if it could be a header; else 0."""
    cells = cells[:100]
    columns = named_columns(cells)
    if len(game := game_columns(cells)) > 2:
        return len(columns) + len(game)
    if heads_pairs(cells):
        return len(columns) + 2
    return len(columns) if columns.keys() & NAMES else 0
