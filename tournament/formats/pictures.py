"""Making a small logo or photo, with no metadata, from a file that may hold anything.

Pillow is imported only when it is used, since it would slow the site's start.
"""

import re
import warnings
from base64 import b64decode
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import BytesIO
from threading import Lock
from typing import TYPE_CHECKING

from rackside.base.plain import limits
from rackside.base.plain.errors import Refusal
from rackside.base.plain.i18n import gettext as _

if TYPE_CHECKING:
    from PIL.Image import Image

PHOTO_SIDE = 256
LOGO_BOX = (640, 320)
LOGO_BYTES = 50_000  # a logo that would take more is cut down to 256 colours
STORED_BYTES = 300_000  # more than noise takes, at these sizes
WORKING_SIDE = 1280  # colours and orientation are seen to at no more than this size
WHITE, BAIZE, GREY = (255, 255, 255), (21, 48, 43), (128, 128, 128)
FAINT = 48  # of 255 in lightness: ink as near as this to its ground is lost on it
_ORIENTATION = 0x0112

# By Pillow's name for each. No other decoder ever sees a file.
_SIGNATURES = {
    "JPEG": rb"\xff\xd8\xff",
    "PNG": rb"\x89PNG",
    "WEBP": rb"RIFF....WEBP",
    "GIF": rb"GIF8[79]a",
    "BMP": rb"BM....\0\0\0\0",
}
_decoding = Lock()  # one at a time, so that the limits bound the memory of the whole process


def read_photo(data: bytes, name: str) -> bytes:
    """A square WebP."""
    from PIL import Image, ImageOps

    picture = _decoded(data, name, 2 * PHOTO_SIDE)
    side = min(*picture.size, PHOTO_SIDE)
    # In an upright picture, the face is above the middle.
    square = ImageOps.fit(picture, (side, side), Image.Resampling.LANCZOS, centering=(0.5, 0.2))
    return _saved(_on_ground(square, WHITE), "WEBP", quality=72)


def read_logo(data: bytes, name: str) -> bytes:
    """An opaque PNG. A transparent logo gets a ground that it shows on, whatever the page's."""
    from PIL import Image, ImageOps

    picture = _decoded(data, name, max(LOGO_BOX))
    if picture.getchannel("A").getextrema() != (255, 255):
        picture = picture.crop(picture.getbbox())
        margin = max(min(picture.size) // 8, max(picture.size) // 24, 2)
        picture = ImageOps.expand(picture, margin, (0, 0, 0, 0))
    picture.thumbnail(LOGO_BOX, Image.Resampling.LANCZOS)
    flat = _on_ground(picture, _ground_for(picture))
    whole = _saved(flat, "PNG", optimize=True)
    return whole if len(whole) <= LOGO_BYTES else _saved(flat.quantize(), "PNG", optimize=True)


def media_type(stored: bytes) -> str:
    return "image/webp" if _format_of(stored) == "WEBP" else "image/png"


def check_content(content: str) -> str:
    """Raises `ValueError` unless it is the base64 of a picture such as this module makes."""
    from PIL import Image

    data = b64decode(content[: 2 * STORED_BYTES], validate=True)
    kind = _format_of(data)
    width, height = LOGO_BOX if kind == "PNG" else (PHOTO_SIDE, PHOTO_SIDE)
    if kind not in ("PNG", "WEBP") or len(data) > STORED_BYTES:
        raise ValueError("not a stored picture")
    with _guarded(ValueError("a damaged picture")), Image.open(BytesIO(data), "r", [kind]) as image:
        if image.width > width or image.height > height or getattr(image, "is_animated", False):
            raise ValueError
        image.load()
        if image.info.keys() - {"loop", "background", "timestamp", "duration"}:
            raise ValueError
    return content


def _format_of(data: bytes) -> str:
    return next((kind for kind, start in _SIGNATURES.items() if re.match(start, data, re.S)), "")


@contextmanager
def _guarded(failure: Exception) -> Iterator[None]:
    """Pillow's decoders raise errors of many kinds on a damaged file, and warn of others."""
    with _decoding, warnings.catch_warnings(action="ignore"):
        try:
            yield
        except Refusal:
            raise
        except Exception as error:
            raise failure from error


def _decoded(data: bytes, name: str, needed: int) -> "Image":
    """The first frame in RGBA and sRGB, upright. A JPEG is read no larger than is `needed`."""
    from PIL import Image, ImageOps

    limits.check_size(name, len(data), limits.PICTURE_FILE)
    if not (kind := _format_of(data)):
        raise Refusal(_advice(data) % {"name": name})
    damaged = _("%(name)s is damaged or cut off. Save or download it again.") % {"name": name}
    with _guarded(Refusal(damaged)):
        try:
            image: Image.Image = Image.open(BytesIO(data), formats=[kind])
        except Image.DecompressionBombError as error:
            raise _too_large(name, _most_pixels(kind)) from error
        progressive = image.info.get("progressive")
        most = limits.PROGRESSIVE_JPEG_PIXELS if progressive else _most_pixels(kind)
        if image.width * image.height > most or max(image.size) > limits.PICTURE_SIDE:
            raise _too_large(name, most)
        # Each scan is a pass over all the pixels, and a real file has about ten.
        if progressive and data.count(b"\xff\xda") > limits.JPEG_SCANS:
            raise Refusal(damaged)
        image.draft(None, (needed, needed))
        image.load()
        profile, turn = image.info.get("icc_profile"), None
        with suppress(Exception):  # damaged metadata is no reason to refuse a picture
            turn = image.getexif().get(_ORIENTATION)
        image = _in_eight_bits(image)
        image.thumbnail((WORKING_SIDE, WORKING_SIDE), Image.Resampling.LANCZOS)
        image = _in_srgb(image, profile)
        if turn in range(2, 9):
            image.getexif()[_ORIENTATION] = turn
            ImageOps.exif_transpose(image, in_place=True)
    if not image.getbbox():
        raise Refusal(_("%(name)s is transparent all over: nothing would show.") % {"name": name})
    return image


def _most_pixels(kind: str) -> int:
    return limits.JPEG_PIXELS if kind == "JPEG" else limits.PICTURE_PIXELS


def _too_large(name: str, pixels: int) -> Refusal:
    text = _(
        "%(name)s is too large: the limit for its format is %(limit)d megapixels, and %(side)d "
        "pixels a side. Save a smaller copy."
    )
    most = pixels // 1_000_000
    return Refusal(text % {"name": name, "limit": most, "side": limits.PICTURE_SIDE})


def _advice(data: bytes) -> str:
    start = data[:2048]
    if not data:
        return _("%(name)s is empty. Save or download it again.")
    if re.match(rb"....ftyp(hei|hev|mif1|msf1)", start, re.S) and b"avif" not in start[:32]:
        return _(
            "%(name)s is a HEIC photo, which the site cannot read. Export it as a JPEG, or on an "
            "iPhone choose Settings, Camera, Formats, Most Compatible."
        )
    if start.startswith(b"%PDF"):
        return _("%(name)s is a PDF. Export the picture in it as a PNG, or take a screenshot.")
    if b"<svg" in start:
        return _("%(name)s is an SVG drawing. Export it as a PNG, about 1000 pixels wide.")
    return _(
        "%(name)s is not a picture that the site can read. Use a JPEG, PNG, WebP, GIF or BMP file."
    )


def _in_eight_bits(image: "Image") -> "Image":
    """In a mode that resizes smoothly, with any transparency as a channel."""
    from PIL import Image

    if image.mode.startswith("I"):  # converting 16-bit grey would clip it to white
        deep, clear, levels = image.convert("I"), image.info.get("transparency"), range(2**16)
        grey = deep.point([level >> 8 for level in levels], "L")
        alpha = deep.point([0 if level == clear else 255 for level in levels], "L")
        return Image.merge("LA", (grey, alpha))
    mode = "L" if image.mode in ("1", "L", "LA") else "RGB"
    mode += "A" if image.has_transparency_data else ""
    return image if image.mode in (mode, "CMYK") else image.convert(mode)


def _in_srgb(image: "Image", profile: bytes | None) -> "Image":
    """A new image in RGBA, which has the pixels and nothing else."""
    from PIL import Image, ImageCms

    plain = image.convert("RGBA")
    colours = plain
    if profile:
        with suppress(ImageCms.PyCMSError, OSError):  # it is damaged, or is for another mode
            own, srgb = ImageCms.getOpenProfile(BytesIO(profile)), ImageCms.createProfile("sRGB")
            opaque = image.convert(image.mode.removesuffix("A"))
            colours = ImageCms.profileToProfile(opaque, own, srgb, outputMode="RGB") or plain
    return Image.merge("RGBA", (*colours.split()[:3], plain.getchannel("A")))


def _ground_for(logo: "Image") -> tuple[int, int, int]:
    """The first ground on which nearly all of the logo's outline shows, or else the best."""
    from PIL import ImageChops, ImageFilter

    ink = logo.getchannel("A").point(lambda alpha: 255 if alpha > 32 else 0)
    outline = ImageChops.subtract(ink, ink.filter(ImageFilter.MinFilter(5)))
    counts = logo.convert("L").histogram(outline)

    def lost(ground: tuple[int, int, int]) -> float:
        level = sum(ground) // 3
        return max(sum(counts[max(level - FAINT, 0) : level + FAINT]), sum(counts) / 20)

    return min((WHITE, BAIZE, GREY), key=lost)


def _on_ground(picture: "Image", colour: tuple[int, int, int]) -> "Image":
    from PIL import Image

    ground = Image.new("RGB", picture.size, colour)
    ground.paste(picture, mask=picture)
    return ground


def _saved(image: "Image", kind: str, **options: object) -> bytes:
    file = BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()
