"""Made-up events that are hard on a screen and on paper, and a way through their pages."""

import base64
import random
from dataclasses import replace
from datetime import datetime, timedelta
from io import BytesIO

from PIL import Image, ImageDraw

from rackside.base.changes import COMMAND_LINE, change
from rackside.base.plain import limits
from rackside.base.plain.i18n import phrase
from rackside.base.plain.values import to_json
from tests.made_up import in_playoff, played, scored, with_rounds
from tournament.core.playoff import is_over, with_playoff
from tournament.core.posted import with_site_draws
from tournament.core.prizes.prize_list import Prize, PrizeKind, PrizeList
from tournament.core.ranking import Adjustment, Key, Ranking
from tournament.core.timetable import Slot, Timetable
from tournament.formats.pictures import read_logo, read_photo
from tournament.models import Notice, Picture
from tournament.pairing.playoff import pair_next

SPANISH = "María de los Ángeles Fernández-Villaverde y Santisteban de la Concepción Inventada "
LONG_NAMES = (
    (SPANISH * 2)[: limits.NAME - 1] + "a",
    "WILHELMINA WOOLLOOMOOLOO MADEUPWORTHINGTON OF WOMBWELL MANOR",
    "W" * limits.NAME,
    "Bartholomew Featherstonehaugh & Anastasia Papadimitriou",
    "Oluwadamilare Chukwuemeka-Nobody",
    "Nguyễn Thị Phương Thảo Không-Ai",
    "Александра Выдуманная-Преображенская",
)
LONG_TEXT = ("The Imaginary International Crossword Game Championship of Nowhere-upon-Sea " * 3)[
    :200
]
PRIZES = PrizeList(tuple(Prize(PrizeKind.PLACE, n, cents=60_000 // n) for n in (1, 2, 3)))
SATURDAY = datetime(2030, 6, 1, 9, 30)


def named(division, *names):
    renamed = zip(division.players, names, strict=False)
    return division.with_players(*(replace(player, name=name) for player, name in renamed))


def paired(division):
    """With one more round out, in which the first meets the second, and so on."""
    numbers = [player.number for player in division.players]
    return with_rounds(division, [tuple(numbers[n : n + 2]) for n in range(0, len(numbers), 2)])


def after_playoff(division, games, rounds):
    division = in_playoff(division, games, third_place=1)
    playoff, rng = pair_next(division.playoff), random.Random(1)
    for _ in range(rounds):
        playoff = scored(playoff, rng)
        if is_over(playoff):
            break
        playoff = pair_next(playoff)
    return with_playoff(division, playoff)


def hard_divisions():
    """Long names among short ones; doubles with tie-breaks; a playoff in play, and one over."""
    mixed = named(played(23, 21, length=22, prize_list=PRIZES), *LONG_NAMES)
    late = Adjustment(2, spread=-1050, reason=LONG_TEXT[: limits.NAME])
    mixed = mixed.with_players(
        *(replace(p, team=LONG_NAMES[p.number % 4], group="Under 12") for p in mixed.players)
    )
    mixed = mixed.with_players(
        replace(mixed.players[0], adjustments=(Adjustment(0, 1.5, 1.5, 200), late), table=9999)
    )
    doubles = played(8, 3, name=LONG_TEXT[:60], ranking=Ranking(tuple(Key)))
    pairs = (f"{p.name} Featherstonehaugh & {p.name} Cholmondeley" for p in doubles.players)
    return (
        paired(with_site_draws(mixed, 1)),
        paired(named(doubles, *pairs)),
        after_playoff(named(played(8, 2, name="C", length=2), *LONG_NAMES), (3, 3, 5), 1),
        after_playoff(named(played(4, 2, name="D", length=2), *LONG_NAMES), (1, 3), 9),
    )


def dress(event, *notices, photos=0, days=1):
    """Give it a logo, a timetable, those notices, and photos of so many people."""
    picture, drawn = Image.new("RGB", (600, 300), "ivory"), BytesIO()
    ImageDraw.Draw(picture).regular_polygon((300, 150, 130), 6, fill="firebrick")
    picture.save(drawn, "PNG")
    starts = (SATURDAY + timedelta(days=n * days // 22, minutes=n * 20) for n in range(22))
    slots = tuple(Slot(start, 20, n) for n, start in enumerate(starts, 1))
    with change(event.space, COMMAND_LINE, phrase("Dressed")) as log:
        log.update(event, times=to_json(Timetable(slots)))
        for text in notices:
            log.create(Notice(event=event, text=text[: limits.NOTICE]))
        for person in (None, *event.people.all()[:photos]):
            content = (read_photo if person else read_logo)(drawn.getvalue(), "made-up.png")
            log.create(
                Picture(event=event, person=person, content=base64.b64encode(content).decode())
            )
    return event


def resize(page, width, height):
    page.set_viewport_size({"width": width, "height": height})
    page.evaluate("""async () => {
      await document.fonts.ready;
      for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
    }""")


def on_each_page(screen, script):
    """What the function `script` returns on every page, from the one on show round to it again."""
    return screen.evaluate(f"""async () => {{
      const found = [];
      const pages = Number(document.getElementById("page").textContent.split("/")[1]);
      while (found.length < pages) {{
        document.body.offsetWidth; // asks for any font that this page needs
        if (document.fonts.status === "loading") {{
          await document.fonts.ready;
          await new Promise(requestAnimationFrame);
        }}
        const look =
{script};
        found.push(look());
        dispatchEvent(new KeyboardEvent("keydown", {{ key: "ArrowRight" }}));
      }}
      return found;
    }}""")
