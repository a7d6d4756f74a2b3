"""When two players' reports agree, and the keys with which they may send them."""

import hmac
from base64 import b32encode
from dataclasses import replace

from tournament.core.results import Result
from tournament.core.snapshot import Start

KEY_LENGTH = 24
CODE_LENGTH = 8
_AS_MEANT = str.maketrans("018", "OIB", " -")  # base 32 has none of these digits


def agreement(one: Result, other: Result) -> Result | None:
    """The result that both vouch for. Who started is kept only if both say so."""
    starts = {one.started, other.started}
    if (one.score_a, one.score_b) != (other.score_a, other.score_b) or starts == {Start.A, Start.B}:
        return None
    fuller = one if one.racks else other
    return replace(fuller, started=one.started if len(starts) == 1 else Start.UNKNOWN)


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
