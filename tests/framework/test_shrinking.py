import random
import struct
import subprocess
import sys
import zlib

import pytest
from PIL import ExifTags, Image

from bot.errors import Refusal
from bot.ui.pictures import FULL_SIDE, PORTRAIT_SIDE, shrunk
from tests.support.pictures import encoded, opened

FORMATS = ["PNG", "JPEG", "WEBP", "GIF"]


def is_near(color, expected):
    return all(abs(one - other) < 12 for one, other in zip(color, expected, strict=True))


def blank_png(width, height, rows=None):
    """In RGBA, and written without ever being in memory. With fewer `rows`, it is cut short."""

    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    packer, row = zlib.compressobj(1), bytes(1 + 4 * width)
    pixels = b"".join(packer.compress(row) for _ in range(rows or height)) + packer.flush()
    header = struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", pixels) + chunk(b"IEND", b"")


def refusal_of(data):
    with pytest.raises(Refusal) as raised:
        shrunk(data, PORTRAIT_SIDE)
    return raised.value.phrase.key


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize(
    ("size", "fitted"), [((2000, 1000), (256, 128)), ((40, 90), (40, 90)), ((3000, 1), (256, 1))]
)
def test_it_is_shrunk_to_fit_and_never_enlarged(format, size, fitted):
    picture = opened(shrunk(encoded(Image.new("RGB", size, "red"), format), PORTRAIT_SIDE))
    assert (picture.format, picture.size) == ("WEBP", fitted)
    assert is_near(picture.convert("RGB").getpixel((fitted[0] - 1, fitted[1] - 1)), (255, 0, 0))


@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP"])
def test_a_photo_is_turned_upright_and_loses_its_metadata(format):
    photo, exif = Image.new("RGB", (800, 400), "blue"), Image.Exif()
    photo.paste("red", (0, 0, 400, 400))
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Artist] = 6, "Amy Lin"
    data = shrunk(encoded(photo, format, exif=exif, xmp=b"<x>Amy Lin</x>"), FULL_SIDE)
    picture = opened(data)
    assert picture.size == (400, 800)
    assert is_near(picture.getpixel((200, 100)), (255, 0, 0))
    assert b"Amy Lin" not in data
    assert not picture.getexif()


@pytest.mark.parametrize(
    ("mode", "color", "format", "expected"),
    [
        ("RGBA", (255, 0, 0, 128), "PNG", (255, 0, 0, 128)),
        ("CMYK", (0, 255, 255, 0), "JPEG", (255, 0, 0, 255)),
        ("I;16", 0x8000, "PNG", (128, 128, 128, 255)),
        ("1", 1, "PNG", (255, 255, 255, 255)),
    ],
)
def test_it_keeps_its_colors(mode, color, format, expected):
    picture = opened(shrunk(encoded(Image.new(mode, (900, 900), color), format), PORTRAIT_SIDE))
    assert is_near(picture.convert("RGBA").getpixel((9, 9)), expected)


def test_an_animation_keeps_its_first_frame():
    red, blue = (Image.new("RGB", (20, 20), color) for color in ("red", "blue"))
    picture = opened(shrunk(encoded(red, "GIF", save_all=True, append_images=[blue]), PORTRAIT_SIDE))
    assert picture.n_frames == 1
    assert is_near(picture.getpixel((9, 9)), (255, 0, 0))


@pytest.mark.parametrize("data", [b"", b"Name: Ronin", b"<svg/>", encoded(Image.new("RGB", (9, 9)), "TIFF")])
def test_what_is_no_picture_of_ours_is_refused(data):
    assert refusal_of(data) == "picture-unreadable"


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("format", FORMATS)
def test_a_damaged_file_is_shown_or_refused(format):
    chance, whole = random.Random(0), encoded(Image.linear_gradient("L").resize((30, 30)), format)
    for _ in range(60):
        damaged = bytearray(whole)
        damaged[chance.randrange(len(whole))] = chance.randrange(256)
        try:
            outcome = opened(shrunk(bytes(damaged), PORTRAIT_SIDE)).format
        except Refusal as refusal:
            outcome = refusal.phrase.key
        assert outcome in ("WEBP", "picture-unreadable", "picture-too-many-pixels")


UNDER_A_CAP = """
import resource, sys
from PIL import Image
from bot.errors import Refusal
from bot.ui.pictures import shrunk
Image.init()
in_use = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (in_use + int(sys.argv[1]) * 2**20,) * 2)
try:
    print(len(shrunk(sys.stdin.buffer.read(), 1600)) > 0)
except Refusal as refusal:
    print(refusal.phrase.key)
"""


@pytest.mark.parametrize("size", [(7100, 7100), (10_000, 10_000), (60_000, 60_000), (1, 40_000_000)])
def test_one_that_would_decode_to_too_much_is_refused_by_its_header(size):
    assert refusal_of(blank_png(*size, rows=1)) == "picture-too-many-pixels"


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
@pytest.mark.parametrize(("megabytes", "outcome"), [(280, "True"), (50, "picture-too-many-pixels")])
def test_the_largest_picture_under_a_cap_on_memory(megabytes, outcome):
    command = [sys.executable, "-c", UNDER_A_CAP, str(megabytes)]
    ran = subprocess.run(command, input=blank_png(7070, 7070), capture_output=True, check=True)
    assert ran.stdout.decode().strip() == outcome
