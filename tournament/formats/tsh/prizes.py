"""Reading the `prize` lines of `config.tsh`: `prize TYPE N DIV VALUE key=value ...`."""

import html
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from rackside.base.plain import limits
from rackside.base.plain.i18n import gettext as _
from rackside.base.plain.text import fold, tidy
from tournament.core.pairs import name_key
from tournament.core.prizes.kinds import KINDS, misfits
from tournament.core.prizes.prize_list import Prize, PrizeKind, PrizeList
from tournament.core.prizes.titles import title
from tournament.core.snapshot import Snapshot
from tournament.formats.reading import Notes, Place, quoted
from tournament.formats.tsh.config import Config, parse_value

TYPES = {
    PrizeKind.LAST: "rank",  # with a negative place
    PrizeKind.CLASS: "rank",
    PrizeKind.PLACE: "rank",
    PrizeKind.TEAM: "totalteam",
    PrizeKind.RECORD: "roundrecord",
    PrizeKind.LOWER_HALF: "brlh",
    PrizeKind.SPREAD: "spread",
    PrizeKind.HIGH_GAME: "highwin",
    PrizeKind.HIGH_LOSS: "highloss",
    PrizeKind.LOW_WIN: "lowwin",
    PrizeKind.LOW_LOSS: "lowloss",
    PrizeKind.UPSET: "upset",
    PrizeKind.RATING_GAIN: "highratingchange",
    PrizeKind.OVER_SEED: "overseed",
    PrizeKind.TUFF_LUCK: "tuffluck",
    PrizeKind.LUCKY_STIFF: "luckystiff",
}
_KINDS = {name: kind for kind, name in TYPES.items()} | {"teamrank": PrizeKind.TEAM}
TSH_TYPES = {*_KINDS, "overexp", "average", "handicap"}
NEVER_BY_ROUNDS = ("rank", "totalteam", "highratingchange", "overseed", "tuffluck", "luckystiff")
NEVER_NARROWED = ("upset", "totalteam")
SIGNS = ("$", "£", "€", "¥")
_LAYOUT = ("note", "title", "separator", "break")
_FOLLOWED = {
    *("class", "members", "first", "last", "round", "rounds", "exclusive"),
    *("winner", "groupname", "prizename", "order"),
}
_MONEY = re.compile(r"(\d{1,3}(?:,\d{3}){1,2}|\d{1,9})(?:\.(\d\d))?(?:\+(.*))?")
_COUNT = re.compile(r"[1-9]\d{0,2}")


class _Line(NamedTuple):
    place: Place
    type: str
    rank: str
    across: bool
    value: str
    options: dict[str, str]

    @property
    def labels(self) -> set[str]:
        """Whoever has won a prize with one of these is passed over."""
        return set(re.findall(r"[^,\s]+", self.options.get("exclusive", "")))


def with_prizes(divisions: Sequence[Snapshot], config: Config, notes: Notes) -> list[Snapshot]:
    """Those for all divisions go to the first. What cannot be followed is named."""
    across = _lines(config, "*")
    own = [_lines(config, each.name) for each in divisions]
    exclusive = any(line.labels for lines in (across, *own) for line in lines)
    symbol = html.unescape(config.text("currency_symbol"))[:5] if across or any(own) else ""
    read: list[Snapshot] = []
    for snapshot, lines in zip(divisions, own, strict=True):
        label = _one_prize_label(lines, across, notes)
        lines += [] if read else across
        if len(lines) > limits.PRIZES:
            text = _("A division has at most %(limit)d prizes.") % {"limit": limits.PRIZES}
            raise lines[limits.PRIZES].place.refusal(text)
        prizes, signs = [], []
        for line in lines:
            blank, sign = _amount(line, symbol)
            prize = _prize(blank, line, snapshot, notes)
            on_top = exclusive and label not in line.labels and "on_top" in KINDS[prize.kind].uses
            prizes.append(replace(prize, on_top=on_top))
            signs.append(sign)
        currency = next(filter(None, signs), symbol if prizes else "")
        read.append(replace(snapshot, prize_list=PrizeList(tuple(prizes), bool(label), currency)))
    return read


def _lines(config: Config, of: str) -> list[_Line]:
    lines = []
    for place, words in config.lines("prize", of, position=2):
        if len(words) < 4 or words[0].lower() in _LAYOUT:
            config.dropped.append((place, " ".join(["prize", *words])))
            continue
        name, rank, division, value, *rest = map(tidy, words)
        options = {key.lower(): given for key, _sign, given in (w.partition("=") for w in rest)}
        lines.append(_Line(place, name.lower(), rank, division == "*", value, options))
    return lines


def _one_prize_label(own: Sequence[_Line], across: Sequence[_Line], notes: Notes) -> str:
    """The label of the prizes of which a player wins one. A division here has only one such set."""
    lines = [*own, *across]
    counts = Counter(label for line in lines for label in sorted(line.labels))
    if not counts:
        return ""
    ((label, _count),) = counts.most_common(1)
    outside = (line for line in lines if line.labels and label not in line.labels)
    if stray := [x for x in outside if x.across or any(counts[each] > 1 for each in x.labels)]:
        text = _(
            "A division has one set of prizes that exclude each other: “%(label)s”. This prize "
            "and its like come on top, so check their winners."
        )
        notes.change(stray[0].place, text % {"label": quoted(label)})
    return label


def _amount(line: _Line, symbol: str) -> tuple[Prize, str]:
    """A prize with only its worth, and the sign of its money."""
    sign = next((each for each in (symbol, *SIGNS) if each and line.value.startswith(each)), "")
    if money := _MONEY.fullmatch(line.value.removeprefix(sign)):
        cents = int(money[1].replace(",", "") + (money[2] or "00"))
        return Prize(PrizeKind.OTHER, cents=cents, text=money[3] or ""), sign
    return Prize(PrizeKind.OTHER, text=line.value), ""


def _prize(blank: Prize, line: _Line, snapshot: Snapshot, notes: Notes) -> Prize:
    options, signup = line.options, line.type == "signup"
    winners = _winners(line, snapshot)
    prize = None if winners is None else _computed(blank, line, snapshot)
    if prize is None:
        called = ("" if line.rank.isdecimal() else line.rank) if signup else line.type
        called = ": ".join(filter(None, (called, blank.text)))
        rounds = _rounds(options, snapshot) or None
        prize = replace(blank, group=options.get("class", ""), text=called, rounds=rounds)
        if winners is None or not (signup or winners):
            text = _("This “%(name)s” prize cannot be worked out here. Name its winner by hand.")
            notes.warn(line.place, text % {"name": quoted(line.type)})
    if unused := sorted(options.keys() - _FOLLOWED):
        text = _("This prize is read without: %(keys)s.")
        notes.warn(line.place, text % {"keys": quoted(", ".join(unused))})
    group = "" if prize.group or prize.among else options.get("groupname", "")
    note = options.get("prizename", group).removeprefix(f"{title(prize)}: ")
    order = int(options["order"]) if _COUNT.fullmatch(options.get("order", "")) else 0
    return replace(prize, winners=winners or (), note=note, announced=order)


def _winners(line: _Line, snapshot: Snapshot) -> tuple[int, ...] | None:
    """Those given by hand. None if a name is not that of exactly one player or team."""
    winners = []
    for name in filter(str.strip, line.options.get("winner", "").split(";")):
        if _KINDS.get(line.type) is PrizeKind.TEAM:
            found = [p for p in snapshot.players if fold(p.team) == fold(name.strip())][:1]
        else:
            found = [p for p in snapshot.players if name_key(p.name) == name_key(name)]
        if len(found) != 1:
            return None
        winners.append(found[0].number)
    return tuple(winners)


def _rounds(options: dict[str, str], snapshot: Snapshot) -> tuple[int, int] | tuple[()] | None:
    """Empty for all of them, and None for a range that cannot be."""
    first, dash, last = options.get("round", "").partition("-")
    first, last = options.get("first", first), options.get("last", last if dash else first)
    if not (first or last):
        return ()
    first, last = first or "1", last or str(snapshot.length or limits.ROUNDS)
    plain = _COUNT.fullmatch(first) and _COUNT.fullmatch(last) and int(first) <= int(last)
    return (int(first), int(last)) if plain else None


def _computed(blank: Prize, line: _Line, snapshot: Snapshot) -> Prize | None:
    """None where following the line in part could give the prize to the wrong player."""
    name, options = re.sub("^(high|low)round", r"\1", line.type), line.options
    kind, rounds = _KINDS.get(name), _rounds(options, snapshot)
    games = options.get("rounds", str(Prize.games))
    place = re.fullmatch(r"-?[1-9]\d{0,3}" if name == "rank" else r"[1-9]\d{0,3}", line.rank)
    if not (kind and place and _COUNT.fullmatch(games)) or rounds is None:
        return None
    prize: Prize | None = replace(blank, kind=kind, place=abs(int(line.rank)), across=line.across)
    if prize and name not in NEVER_NARROWED:
        prize = _narrowed(prize, options, snapshot)
    if not prize or options.keys() & {"eval", "memberfile"}:
        return None
    if name == "rank":
        usual = PrizeKind.RECORD if line.across else PrizeKind.CLASS if prize.group else kind
        prize = replace(prize, kind=PrizeKind.LAST if int(line.rank) < 0 else usual)
    if rounds and name not in NEVER_BY_ROUNDS:
        prize = replace(prize, rounds=rounds)
    if "games" in KINDS[kind].uses:
        prize = replace(prize, games=int(games))
    return None if misfits(prize) else prize


def _narrowed(prize: Prize, options: dict[str, str], snapshot: Snapshot) -> Prize | None:
    """Several classes become a list of their players."""
    classes = [name.strip() for name in options.get("class", "").split(",")]
    prize = replace(prize, group="" if classes[1:] else classes[0])
    if not (classes[1:] or "members" in options):
        return prize
    players = [
        p for p in snapshot.players if not classes[1:] or fold(p.group) in map(fold, classes)
    ]
    if "members" in options:
        if not isinstance(listed := parse_value(options["members"]), list):
            return None
        numbers = set(map(str, listed))
        players = [player for player in players if str(player.number) in numbers]
    among = options.get("groupname") or (", ".join(classes) if classes[1:] else "")
    members = tuple(player.number for player in players)
    return replace(prize, members=members, among=(among or _("the listed players"))[: limits.NAME])
