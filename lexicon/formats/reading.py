"""What a reader of word lists gives back."""

from dataclasses import dataclass, field

from rackside.base.plain import limits
from rackside.base.plain.errors import Refusal
from rackside.base.plain.i18n import gettext as _

LONGEST_WORD = 64  # no board holds one, but a list's count should be its publisher's
# Programs that know only single letters write Spanish with one of these.
STAND_INS = ({"Ç": "CH", "K": "LL", "W": "RR"}, {"1": "CH", "2": "LL", "3": "RR", "4": "Ñ"})
SAMPLES = 24


@dataclass(frozen=True)
class Reading:
    words: list[str]  # in capitals and in order, each once
    notes: list[str]  # what was skipped or changed, and why
    doubts: list[str] = field(default_factory=list)  # it is used only if the director insists

    @property
    def samples(self) -> list[str]:
        """Short words from all through the list, for a person to judge it by."""
        short = [word for word in self.words if len(word) <= 6] or self.words
        return short[:: -(-len(short) // SAMPLES)]


def check_count(count: int) -> None:
    if count > limits.WORDS:
        raise Refusal(
            _("A word list has at most %(limit)s words or lines.") % {"limit": f"{limits.WORDS:,}"}
        )
