"""Reading the largest pictures, and the backup of an event in which 300 players have a photo.

`python -m benchmarks.pictures PORTRAIT` takes any photograph, which it enlarges. Each picture is
read in a new process, whose peak memory is given less what it had before; that needs Linux. The
event has 31 rounds, and its photos are added as one upload, so the history holds them too.
"""

import re
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from io import BytesIO
from multiprocessing import get_context
from pathlib import Path

from PIL import Image

from benchmarks.harness import made_up, new_site
from rackside.base.plain.errors import Refusal
from tournament.formats.pictures import read_photo

CASES: dict[str, tuple[tuple[int, int], str, str, dict[str, object]]] = {
    "JPEG, 12 megapixels": ((4032, 3024), "RGB", "JPEG", {}),
    "JPEG, 48 megapixels": ((8064, 6048), "RGB", "JPEG", {}),
    "progressive CMYK JPEG, 30": ((6320, 4740), "CMYK", "JPEG", {"progressive": True}),
    "transparent PNG, 20": ((5000, 4000), "RGBA", "PNG", {"compress_level": 1}),
    "WebP, 20": ((5000, 4000), "RGB", "WEBP", {"method": 0}),
    "PNG, 21, refused": ((5000, 4200), "L", "PNG", {"compress_level": 1}),
}


def peak_megabytes() -> int:
    return int(re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[0]) // 1000


def reading(data: bytes) -> str:
    before, began = peak_megabytes(), time.process_time()
    with suppress(Refusal):
        read_photo(data, "")
    return f"{time.process_time() - began:.2f} s of CPU, {peak_megabytes() - before} MB"


def main(portrait: str) -> None:
    for name, (size, mode, kind, options) in CASES.items():
        file = BytesIO()
        Image.open(portrait).convert(mode).resize(size).save(file, kind, **options)
        with ProcessPoolExecutor(1, get_context("spawn")) as pool:
            print(f"{name}: {pool.submit(reading, file.getvalue()).result()}", flush=True)
    with new_site() as site:
        site.add_event(made_up(300, 31))
        print("backup:", site.inside("backup_cost"))
        site.inside("give_photos", Path(portrait).read_bytes())
        print("with photos:", site.inside("backup_cost"))


if __name__ == "__main__":
    main(*sys.argv[1:])
