"""Two pupils who play as one entrant. Their name is all that says so: `Ada Alder & Bram Birch`."""

from collections.abc import Callable

JOINT = " & "


def partners(name: str) -> list[str]:
    """The two of a pair, or else the name alone."""
    parts = name.split(JOINT)
    return parts if len(parts) == 2 else [name]


def pair_name(*names: str) -> str:
    return JOINT.join(filter(None, names))


def name_key(name: str, plain: Callable[[str], str] = str.casefold) -> str:
    """The same for two ways of writing one name, and for a pair in either order."""
    return JOINT.join(sorted(map(plain, partners(name))))
