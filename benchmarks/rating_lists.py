"""Loading and searching a rating list of 50,000 made-up people.

Each layout is loaded by `load_ratings` on a new site, as a process of its own, so the time includes
Python's start. Then the running site is asked over HTTP for 200 beginnings of names, and for the
preview of refreshing 300 players from the list. The first search reads the list from the database.
"""

import json
import random
import tempfile
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from urllib.parse import quote

from benchmarks.harness import EVENT, Site, made_up, new_site, percentile
from benchmarks.scale import measure

PEOPLE, PLAYERS, SEARCHES = 50_000, 300, 200
SYLLABLES = [a + b for a in "bdfghjklmnprstvz" for b in ("a", "e", "i", "o", "u", "an", "el")]
Person = tuple[str, str, int]
LAYOUTS: dict[str, Callable[[list[Person]], str]] = {
    "NASPA": lambda people: "".join(
        f"{last.upper()} {first.upper()}\t{rating}\t{rank}\t2031-06-30\t{rank % 900}\n"
        for rank, (first, last, rating) in enumerate(people, 1)
    ),
    "WESPA": lambda people: "".join(
        f"NICK ENG {f'{first} {last}':<20.20}  120 {rating:>4} 20310504  55 -- --\n"
        for first, last, rating in people
    ),
    "JSON": lambda people: json.dumps(
        {
            "players": [
                {"playerid": number, "name": f"{first} {last}", "cswrating": rating}
                for number, (first, last, rating) in enumerate(people, 1)
            ]
        }
    ),
    "CSV": lambda people: (
        "Name,Rating,Deviation,Games played\n"
        + "".join(f"{first} {last},{rating},80.5,120\n" for first, last, rating in people)
    ),
}


def timed(site: Site, path: str) -> float:
    begun = time.perf_counter()
    if site.request(path).status != 200:
        raise SystemExit(f"{path} failed.")
    return time.perf_counter() - begun


def main() -> None:
    rng = random.Random(0)
    given, surnames = (
        ["".join(rng.choices(SYLLABLES, k=length)).title() for _ in range(count)]
        for length, count in ((2, 500), (3, 10_000))
    )
    people = [
        (rng.choice(given), rng.choice(surnames), rng.randint(300, 2200)) for _ in range(PEOPLE)
    ]
    names = [f"{first} {last}" for first, last, _rating in rng.sample(people, PLAYERS)]
    division = made_up(PLAYERS, 0)
    named = (replace(p, name=name) for p, name in zip(division.players, names, strict=True))
    with new_site() as site, tempfile.TemporaryDirectory() as folder:
        site.add_event(division.with_players(*named))
        for layout, written in LAYOUTS.items():
            (file := Path(folder, "list.txt")).write_text(written(people))
            seconds, memory = measure(site, "load_ratings", "List", str(file))
            print(f"{layout}: loaded in {seconds:.2f} s, {memory:.0f} MB")
        site.start()
        typed = [name[: rng.randint(3, len(name))] for name in names[:SEARCHES]]
        first, *rest = (timed(site, f"/rating-lists/search/?q={quote(each)}") for each in typed)
        median, slowest = (percentile(rest, share) for share in (0.5, 1))
        print(f"a search: the first {first * 1000:.0f} ms, then median {median}, slowest {slowest}")
        print(f"refreshing {PLAYERS} players: {timed(site, EVENT + 'refresh-ratings/'):.2f} s")


if __name__ == "__main__":
    main()
