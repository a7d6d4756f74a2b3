import random
import struct
import zlib
from base64 import b64encode

import pytest
from PIL import Image, ImageCms, ImageDraw, PngImagePlugin

from rackside.base.plain import limits
from rackside.base.plain.errors import Refusal
from tests.pictures import near, opened, saved
from tournament.core.snapshot import Player
from tournament.formats import pictures
from tournament.formats.people import Known
from tournament.formats.photo_names import owners
from tournament.formats.pictures import check_content, read_logo, read_photo

RED, BLUE, WHITE = (255, 0, 0), (0, 0, 255), (255, 255, 255)


def noise(size, mode="RGB"):
    return Image.frombytes(mode, size, random.Random(1).randbytes(size[0] * size[1] * len(mode)))


def middle(data):
    image = opened(data).convert("RGB")
    return image.getpixel((image.width // 2, image.height // 2))


def text(data):
    return b64encode(data).decode()


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "GIF", "BMP"])
def test_a_picture_is_told_by_its_content_and_made_small(kind):
    data = saved(Image.new("RGB", (1600, 400), RED), kind)
    photo, logo = read_photo(data, "a.txt"), read_logo(data, "a.txt")
    assert (opened(photo).format, opened(photo).size) == ("WEBP", (256, 256))
    assert (opened(logo).format, opened(logo).size) == ("PNG", (640, 160))
    assert near(middle(photo), RED)
    assert near(middle(logo), RED)


def test_a_photo_of_48_megapixels_is_read():
    data = saved(Image.new("L", (8064, 6048), 90), "JPEG")
    assert near(middle(read_photo(data, "a")), (90, 90, 90))


@pytest.mark.parametrize(
    ("orientation", "corner"),
    [(1, (0, 0)), (2, (1, 0)), (3, (1, 1)), (4, (0, 1)), (6, (1, 0)), (8, (0, 1)), (99, (0, 0))],
)
@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_it_is_turned_upright(kind, orientation, corner):
    image, exif = Image.new("RGB", (100, 100), BLUE), Image.Exif()
    image.paste(RED, (0, 0, 50, 50))
    exif[0x0112] = orientation
    photo = opened(read_photo(saved(image, kind, exif=exif), "a"))
    assert near(photo.getpixel((20 + 60 * corner[0], 20 + 60 * corner[1])), RED)


@pytest.mark.parametrize("read", [read_photo, read_logo])
def test_no_metadata_is_kept(read):
    exif, info, image = Image.Exif(), PngImagePlugin.PngInfo(), Image.new("RGB", (90, 90), RED)
    exif[0x013B], exif[0x0112] = "SECRET", 6
    info.add_text("Author", "SECRET")
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    for data in (
        saved(image, "JPEG", exif=exif, comment="SECRET", xmp=b"SECRET", icc_profile=srgb),
        saved(image, "PNG", exif=exif, pnginfo=info, icc_profile=srgb) + b"SECRET",
    ):
        made = read(data, "a")
        assert b"SECRET" not in made
        assert not {"exif", "xmp", "icc_profile"} & opened(made).info.keys()
        assert check_content(text(made)) == text(made)


def test_a_colour_profile_is_applied_and_a_damaged_one_is_passed_over():
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = srgb.replace(b"rXYZ", b"----").replace(b"bXYZ", b"rXYZ").replace(b"----", b"bXYZ")
    red = Image.new("RGBA", (40, 40), RED)
    assert near(middle(read_photo(saved(red, icc_profile=swapped), "a")), BLUE)
    assert near(middle(read_photo(saved(red, icc_profile=b"nonsense"), "a")), RED)


@pytest.mark.parametrize(
    ("data", "colour"),
    [
        (saved(Image.new("CMYK", (40, 40), (0, 255, 255, 0)), "JPEG"), RED),
        (saved(Image.new("I;16", (40, 40), 0x4000)), (64, 64, 64)),
        (saved(Image.new("1", (40, 40), 0)), (0, 0, 0)),
        (saved(Image.new("LA", (40, 40), (0, 128))), (127, 127, 127)),
        *(
            (
                saved(
                    Image.new("RGB", (40, 40), RED),
                    kind,
                    save_all=True,
                    append_images=[Image.new("RGB", (40, 40), BLUE)],
                ),
                RED,
            )
            for kind in ("GIF", "PNG", "WEBP", "MPO")
        ),
    ],
    ids=["cmyk", "16-bit", "1-bit", "half-clear", "gif", "apng", "webp", "mpo"],
)
def test_other_modes_and_animations(data, colour):
    assert near(middle(read_photo(data, "a")), colour)


@pytest.mark.parametrize(
    ("inks", "ground"),
    [
        (["black"], WHITE),
        (["white"], pictures.BAIZE),
        (["red", "navy"], WHITE),
        (["yellow"], pictures.BAIZE),
        (["black", "white"], pictures.GREY),
    ],
)
@pytest.mark.parametrize("kind", ["PNG", "GIF"])
def test_a_transparent_logo_gets_a_ground_that_it_shows_on(kind, inks, ground):
    logo = Image.new("RGBA", (900, 900))
    for at, ink in enumerate(inks):
        ImageDraw.Draw(logo).ellipse((300 + 120 * at, 400, 399 + 120 * at, 499), ink)
    made = opened(read_logo(saved(logo, kind), "a"))
    assert (made.mode, made.height, made.getpixel((0, 0))) == ("RGB", 124, ground)


def test_noise_stays_within_what_an_archive_may_hold():
    for read in read_logo, read_photo:
        made = text(read(saved(noise((640, 320))), "a"))
        assert check_content(made) == made


def png_claiming(width, height):
    data = saved(Image.new("RGB", (1, 1)))
    header = b"IHDR" + struct.pack(">II", width, height) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        pytest.param(data, cause, id=f"{at}-{cause}")
        for at, (data, cause) in enumerate(
            [
                (b"", "is empty"),
                (b"\0\0\0\x18ftypheic\0\0\0\0mif1heic", "is a HEIC photo"),
                (b"%PDF-1.7\n", "is a PDF"),
                (b'<?xml version="1.0"?>\n<svg><script/></svg>', "is an SVG"),
                (b"Name,Rating\n", "is not a picture"),
                (saved(noise((9, 9)), "TIFF"), "is not a picture"),
                *(
                    (saved(noise((90, 90)), kind)[:cut], "is damaged or cut off")
                    for kind in ("JPEG", "PNG", "WEBP", "GIF", "BMP")
                    for cut in (20, 3000)
                ),
                (saved(noise((9, 9)), "JPEG", progressive=True) + b"\xff\xda" * 600, "is damaged"),
                (saved(Image.new("RGBA", (9, 9))), "is transparent all over"),
                (png_claiming(5000, 4001), "is too large: the limit for its format is 20 mega"),
                (png_claiming(10_000, 10_000), "is too large"),
                (png_claiming(60_000, 60_000), "is too large"),
                (png_claiming(1, 20_001), "is too large"),
            ]
        )
    ],
)
def test_a_refusal_names_the_file_and_the_cause(data, cause):
    with pytest.raises(Refusal, match=f"^mine.jpg {cause}"):
        read_logo(data, "mine.jpg")


def test_a_progressive_jpeg_has_a_lower_limit():
    picture = Image.new("L", (6000, 5001))
    assert read_photo(saved(picture, "JPEG"), "a")
    with pytest.raises(Refusal, match="the limit for its format is 30 megapixels"):
        read_photo(saved(picture, "JPEG", progressive=True), "a")


def test_too_many_bytes_are_refused():
    with pytest.raises(Refusal, match="larger than the limit of 30 MB"):
        read_photo(bytes(limits.PICTURE_FILE + 1), "a")


@pytest.mark.parametrize(
    "content",
    [
        "",
        "ñ",
        text(b"<svg onload='alert(1)'/>"),
        text(saved(noise((9, 9)), "JPEG")),
        text(saved(Image.new("RGB", (641, 9)))),
        text(saved(noise((90, 90)))[:3000]),
        text(saved(noise((9, 9)), "WEBP", xmp=b"SECRET")),
        text(saved(noise((9, 9))) + bytes(pictures.STORED_BYTES)),
        text(png_claiming(60_000, 60_000)),
    ],
    ids=range(9),
)
def test_an_archive_may_hold_only_such_pictures_as_the_site_makes(content):
    with pytest.raises(ValueError, match=r"picture|ASCII"):
        check_content(content)


PEOPLE = [
    Known("A", Player(number, name, member=member))
    for number, (name, member) in enumerate(
        [
            ("Ada Alder", "AA001234"),
            ("O’Birch, Zoë", "17"),
            ("Cleo Cedar", "AA000001"),
            ("Cleo Cedar", "AA000002"),
            ("Dov Dunlin & Edie Egret", ""),
            ("Finn Hugo", ""),
            ("Hugo Finn", ""),
            ("J. Juniper Jr.", ""),
        ],
        1,
    )
]


@pytest.mark.parametrize(
    ("filename", "number"),
    [
        *((name, 1) for name in ("Ada Alder.jpg", "ada-alder.JPG.jpeg", "alder_ada.png")),
        *((name, 1) for name in ("Alder, Ada.jpg", "AdaAlder.jpg", "aa1234.jpg", "Ada Alder")),
        *((name, 2) for name in ("zoe obirch.jpg", "Zoe\u0308 O'Birch.jpg", "Zoe OBirch 17.jpg")),
        *((name, 4) for name in ("Cleo Cedar AA000002.jpg", "Cleo Cedar (AA2).jpg", "AA2.jpg")),
        ("Edie Egret & Dov Dunlin.jpg", 5),
        ("hugo_finn.jpg", 7),
        ("J. Juniper Jr..jpg", 8),
    ],
)
def test_a_file_names_its_player(filename, number):
    assert owners([filename], PEOPLE) == ({0: PEOPLE[number - 1].player}, {})


@pytest.mark.parametrize(
    ("filename", "reason"),
    [
        ("Cleo Cedar.jpg", "fits more than one player: Cleo Cedar (#3 · AA000001); Cleo"),
        ("Ada Adler.jpg", "names no player. If it is Ada Alder (#1 · AA001234), rename it."),
        *((name, "names no player") for name in ("17.jpg", "IMG_0017.jpg", "Ada.jpg", ".jpg")),
        *((name, "names no player") for name in ("Ada Alder AA2.jpg", "Dov Dunlin.jpg")),
        ("J. Juniper.jpg", "names no player"),
    ],
)
def test_a_file_is_never_guessed_at(filename, reason):
    found, refused = owners([filename], PEOPLE)
    assert not found
    assert refused[0].startswith(f"{filename} {reason}")


def test_of_two_files_for_one_player_neither_is_chosen():
    found, refused = owners(["Ada Alder.jpg", "AA001234.png", "Finn Hugo.jpg"], PEOPLE)
    assert (list(found), list(refused)) == ([2], [0, 1])
    assert "one of several files for Ada Alder" in refused[1]
