"""The `prize` lines of `config.tsh`: `prize TYPE N DIV VALUE key=value ...`."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from rackside.base.plain import limits
from rackside.base.plain.i18n import gettext as _
from rackside.base.plain.text import tidy
from tournament.core.prizes.kinds import KINDS, misfits
from tournament.core.prizes.prize_list import Prize, PrizeKind, PrizeList, bare_amount
from tournament.core.prizes.titles import title
from tournament.core.snapshot import Snapshot
from tournament.formats.reading import Notes, quoted
from tournament.formats.tsh.config import Config

_TYPES = {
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
_KINDS = {name: kind for kind, name in _TYPES.items()} | {"teamrank": PrizeKind.TEAM}
_LAYOUT = ("note", "title", "separator", "break")
_NEVER_BY_ROUNDS = ("rank", "totalteam", "highratingchange", "overseed", "tuffluck", "luckystiff")
_NEVER_NARROWED = ("upset", "totalteam")
_FOLLOWED = {"class", "members", "groupname", "first", "last", "round", "rounds"}
_SIGNS = ("$", "£", "€", "¥")
_MONEY = re.compile(r"[$£€¥]?(\d{1,3}(?:,\d{3}){1,2}|\d{1,9})(?:\.(\d\d))?(?:\+(.*))?")
_OPTION = re.compile(r"""(\w+)=("[^"]*"|'[^']*'|\[[^\]]*\]|\S*)""")


def read_prizes(config: Config, snapshot: Snapshot, notes: Notes) -> PrizeList:
    """Those for all divisions go to the first that is read. What cannot be followed is named."""
    everyone = config.lines("prize", "*", position=2)
    own = config.lines("prize", snapshot.name, position=2)
    config.commands["prize"] = [c for c in config.commands.get("prize", ()) if c not in everyone]
    prizes, currency = [], ""
    for place, words in own + everyone:
        if len(words) < 4 or words[0].lower() in _LAYOUT:
            continue
        name, rank, division, value, *rest = map(tidy, words)
        options = {k.lower(): v.strip("'\"") for k, v in _OPTION.findall(" ".join(rest))}
        money = _MONEY.fullmatch(value)
        cents = int(money[1].replace(",", "") + (money[2] or "00")) if money else 0
        if money and value.startswith(_SIGNS):
            currency = currency or value[0]
        blank = Prize(PrizeKind.OTHER, cents=cents, text=(money[3] or "") if money else value)
        prize = _computed(replace(blank, across=division == "*"), name, rank, options, snapshot)
        if prize is None:
            signup = name.lower() == "signup"
            called = ("" if rank.isdecimal() else rank) if signup else name
            called = ": ".join(filter(None, (called, blank.text)))
            prize = replace(blank, group=options.get("class", ""), text=called)
            if not signup:
                text = _(
                    "This “%(name)s” prize cannot be worked out here. Name its winner by hand."
                )
                notes.warn(place, text % {"name": quoted(name)})
        if unused := sorted(options.keys() - _FOLLOWED):
            text = _("This prize is read without: %(keys)s.")
            notes.warn(place, text % {"keys": quoted(", ".join(unused))})
        prizes.append(prize)
    return PrizeList(tuple(prizes), currency=currency)


def _computed(
    blank: Prize, name: str, rank: str, options: dict[str, str], snapshot: Snapshot
) -> Prize | None:
    """None where following the line in part could give the prize to the wrong player."""
    name = re.sub("^(high|low)round", r"\1", name.lower())
    kind, group = _KINDS.get(name), options.get("class", "")
    first, dash, last = options.get("round", "").partition("-")
    first, last = options.get("first", first), options.get("last", last if dash else first)
    members, games = options.get("members"), options.get("rounds", str(Prize.games))
    plain = (
        re.fullmatch(r"-?[1-9]\d{0,3}" if name == "rank" else r"[1-9]\d{0,3}", rank)
        and all(
            re.fullmatch(r"[1-9]\d{0,2}", number) for number in (first or "1", last or "1", games)
        )
        and re.fullmatch(r"\[[\d\s,]*\]", members or "[]")
        and "," not in group
        and not options.keys() & {"eval", "memberfile", "winner"}
    )
    if not (kind and plain):
        return None
    if name == "rank":
        usual = PrizeKind.RECORD if blank.across else PrizeKind.CLASS if group else kind
        kind = PrizeKind.LAST if int(rank) < 0 else usual
    prize = replace(blank, kind=kind, place=abs(int(rank)))
    if name not in _NEVER_NARROWED:
        prize = replace(prize, group=group)
        if members:
            numbers = set(re.findall(r"\d+", members))
            listed = tuple(p.number for p in snapshot.players if str(p.number) in numbers)
            among = options.get("groupname") or _("the listed players")
            prize = replace(prize, members=listed, among=among[: limits.NAME])
    if (first or last) and name not in _NEVER_BY_ROUNDS:
        rounds = int(first or 1), int(last or snapshot.length or limits.ROUNDS)
        prize = replace(prize, rounds=rounds)
    if "games" in KINDS[kind].uses:
        prize = replace(prize, games=int(games))
    backwards = prize.rounds and prize.rounds[0] > prize.rounds[1]
    return None if backwards or misfits(prize) else prize


def prize_lines(name: str, snapshot: Snapshot) -> Iterator[str]:
    """`name` is the division's in tsh, where a player's number is their line in its file."""
    lines = {player.number: line for line, player in enumerate(snapshot.players, 1)}
    sign = snapshot.prize_list.currency if snapshot.prize_list.currency in _SIGNS else ""
    for prize in snapshot.prize_list.prizes:
        money = sign + bare_amount(prize.cents) if prize.cents else ""
        value = _quoted("+".join(filter(None, (money, prize.gift))))
        group = prize.group if prize.group.isalnum() else _quoted(prize.group)
        group = f" class={group}" if prize.group else ""
        if not (kind := _type(prize)):
            yield f"prize signup {_quoted(title(replace(prize, group='')))} {name} {value}{group}"
            continue
        place = -prize.place if prize.kind is PrizeKind.LAST else prize.place
        words = ["prize", kind, str(place), "*" if prize.across else name, value + group]
        if prize.rounds:
            words.append("first={} last={}".format(*prize.rounds))
        if "games" in KINDS[prize.kind].uses:
            words.append(f"rounds={prize.games}")
        if prize.members is not None:
            listed = ",".join(str(lines[number]) for number in prize.members)
            words.append(f"members=[{listed}] groupname={_quoted(prize.among)}")
        yield " ".join(words)


def prize_losses(divisions: Sequence[Snapshot]) -> list[str]:
    lists = [division.prize_list for division in divisions if division.prize_list.prizes]
    prizes = [prize for each in lists for prize in each.prizes]
    losses = []
    if titles := [title(p) for p in prizes if not _type(p) and p.kind is not PrizeKind.OTHER]:
        text = _("tsh cannot work out these prizes, so they are written by name only: %(prizes)s.")
        losses.append(text % {"prizes": "; ".join(dict.fromkeys(titles))})
    if any(each.one_each for each in lists) or any(
        p.winners or p.note or p.announced for p in prizes
    ):
        losses.append(
            _(
                "Prizes lose “One prize a player”, winners named by hand, notes and the order of "
                "announcing."
            )
        )
    return losses


def _type(prize: Prize) -> str | None:
    name = _TYPES.get(prize.kind)
    if name == "rank" and prize.rounds:
        return _TYPES[PrizeKind.RECORD]
    narrowed = prize.group or prize.members is not None
    lost = (prize.rounds and name in _NEVER_BY_ROUNDS) or (narrowed and name in _NEVER_NARROWED)
    return None if lost else name


def _quoted(text: str) -> str:
    return '"' + tidy(text).replace('"', "'") + '"'
