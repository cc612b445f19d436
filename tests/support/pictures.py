"""Pictures to upload, and those that the bot shows and keeps."""

import io

from PIL import Image

from tests.support.replies import components_in


def encoded(image, format="PNG", **options):
    file = io.BytesIO()
    image.save(file, format, **options)
    return file.getvalue()


def upload(size=(600, 400), color="teal"):
    return "照片 #1.png", encoded(Image.new("RGB", size, color))


def opened(data):
    return Image.open(io.BytesIO(data))


def shown(reply):
    """The size of each picture on its cards, and how it is placed."""
    files = (each for message in reply.messages for each in message.attachments)
    sizes = [opened(reply.download(each["url"])).size for each in files]
    parts = (each for message in reply.messages for each in components_in(message.components))
    places = [
        "beside" if "accessory" in each else "below" for each in parts if each.keys() & {"accessory", "items"}
    ]
    return list(zip(sizes, places, strict=True))


async def stored(world):
    return len((await world.database())["pictures"])
