"""In tsh a division's name is one word, and `division_label` is what people see. Here that is
its name, and the label is kept among the event's tags to tell what tsh called it."""

import re
from collections.abc import Iterable, Mapping, Sequence

from rackside.base.plain.text import fold
from tournament.core.snapshot import Snapshot, Tournament
from tournament.formats.tsh.config import Config, Key, Value, division_name, kept_settings
from tournament.formats.written import without_accents

LABEL = "division_label"


def labelled_names(config: Config, names: Sequence[str]) -> list[str]:
    """A label that would give two divisions one name is not followed."""
    wanted = [_name_from(config.peek(LABEL, name)) or name for name in names]
    if len(set(map(fold, wanted))) < len(wanted):
        return list(names)
    for name in names:
        config.keep(LABEL, name)
    return wanted


def names_by_tsh_name(tags: Iterable[Sequence[str]]) -> dict[str, str]:
    """What the labels among an event's tags made of tsh's names, which are in capitals."""
    kept = kept_settings(tags)
    return {key.division: _name_from(label) for key, label in kept.items() if key.name == LABEL}


def by_tsh_name(tournament: Tournament) -> dict[str, Snapshot]:
    """Under a name that also does for a file."""
    former = {name: word for word, name in names_by_tsh_name(tournament.tags).items()}
    named: dict[str, Snapshot] = {}
    for division in tournament.divisions:
        word = former.get(division.name) or without_accents(division.name)
        word = re.sub(r"\W+", "_", word, flags=re.ASCII)
        while word.upper() in map(str.upper, named):
            word += "_"
        named[word] = division
    return named


def label_for(word: str, division: Snapshot, kept: Mapping[Key, Value]) -> Value:
    label = kept.get(Key(LABEL, word.upper()))
    if label and _name_from(label) == division.name:
        return label
    return "" if word == division.name else division.name


def _name_from(label: Value | None) -> str:
    """Pages here put “Division” before a name."""
    text = str(label) if isinstance(label, int | str) else ""
    return division_name(re.sub(r"(?i)^\s*division\s+(?=\S)", "", text))
