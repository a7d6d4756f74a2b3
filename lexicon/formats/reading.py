"""What a reader of word lists gives back."""

from dataclasses import dataclass

from rackside.base.plain import limits
from rackside.base.plain.errors import Refusal
from rackside.base.plain.i18n import gettext as _

LONGEST_WORD = 64  # no board holds one, but a list's count should be its publisher's


@dataclass(frozen=True)
class Reading:
    words: list[str]  # in capitals and in order, each once
    notes: list[str]  # what was skipped or changed, and why


def check_count(count: int) -> None:
    if count > limits.WORDS:
        raise Refusal(
            _("A word list has at most %(limit)s words or lines.") % {"limit": f"{limits.WORDS:,}"}
        )
