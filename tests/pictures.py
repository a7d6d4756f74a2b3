"""Made-up picture files."""

from base64 import b64decode
from io import BytesIO

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

PRIMARIES = {"red": (255, 0, 0), "green": (0, 128, 0), "blue": (0, 0, 255)}


def saved(image, kind="PNG", **options):
    file = BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def opened(data):
    return Image.open(BytesIO(data))


def upload(colour="red", name="picture.jpg"):
    return SimpleUploadedFile(name, saved(Image.new("RGB", (60, 80), colour), "JPEG"))


def near(pixel, colour, within=12):
    return all(abs(a - b) <= within for a, b in zip(pixel, colour, strict=True))


def colours(event):
    """The colour of each of its pictures, by the name of the player, or None for the logo."""
    found = {}
    for name, content in event.pictures.values_list("person__name", "content"):
        pixel = opened(b64decode(content)).convert("RGB").getpixel((5, 5))
        found[name] = next(called for called, colour in PRIMARIES.items() if near(pixel, colour))
    return found
