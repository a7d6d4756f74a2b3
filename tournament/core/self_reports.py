"""When two players' reports agree, and the keys with which they may send them."""

import hmac
from base64 import b32encode
from collections.abc import Iterable
from dataclasses import replace

from tournament.core.results import Result
from tournament.core.snapshot import Start
from tournament.core.words import NotableWord, Origin

KEY_LENGTH = 24
CODE_LENGTH = 8
_AS_MEANT = str.maketrans("018", "OIB", " -")  # base 32 has none of these digits


def agreement(one: Result, other: Result) -> Result | None:
    """The result that both vouch for. Who started is kept only if both say so.

    Words are never a dispute: one that only one of them gives becomes a claim.
    """
    starts = {one.started, other.started}
    if (one.score_a, one.score_b) != (other.score_a, other.score_b) or starts == {Start.A, Start.B}:
        return None
    fuller = one if one.racks else other
    others = {(word.key, word.score) for word in other.words}
    both = tuple(word for word in one.words if (word.key, word.score) in others)
    words = both + as_claims((one, other))
    return replace(fuller, started=one.started if len(starts) == 1 else Start.UNKNOWN, words=words)


def as_claims(reports: Iterable[Result]) -> tuple[NotableWord, ...]:
    return tuple(replace(w, origin=Origin.CLAIMED) for report in reports for w in report.words)


def game_key(token: str, game_id: str) -> str:
    """Speaks for one player in one game, and tells nothing of their private link."""
    signature = hmac.digest(token.encode(), game_id.encode(), "sha256")
    return b32encode(signature).decode()[:KEY_LENGTH]


def slip_code(key: str) -> str:
    """The beginning of a key, short enough to type."""
    return f"{key[: CODE_LENGTH // 2]}-{key[CODE_LENGTH // 2 : CODE_LENGTH]}"


def is_code_of(typed: str, key: str) -> bool:
    code = typed.upper().translate(_AS_MEANT)
    return hmac.compare_digest(code.encode(), key[:CODE_LENGTH].encode())
