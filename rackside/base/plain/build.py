"""What tells one build of the site from another, between releases too."""

from functools import cache
from pathlib import Path

from rackside.base.plain.values import digest

ROOT = Path(__file__).parents[3]
FOLDERS = ("rackside", "tournament", "games", "lexicon", "templates")
SUFFIXES = (".py", ".html", ".mo")  # all that goes into a page


@cache
def fingerprint(root: Path = ROOT) -> str:
    """By content, so that every process and machine with this build has the same."""
    files = (path for folder in FOLDERS for path in (root / folder).rglob("*"))
    return digest(*sorted(digest(path.read_bytes()) for path in files if path.suffix in SUFFIXES))
