"""Takes the README's pictures on the practice table: python -m tools.pictures."""

import asyncio
import io
from pathlib import Path

from PIL import Image

from bot import i18n
from bot.phrases import phrase
from tests.support import browser
from tests.support.dice import ScriptedDice

PICTURES = Path(__file__).parent.parent / "docs" / "pictures"
_ATTACKS = {
    "en": {"target": "Archer 1", "trait": "Swordplay", "pump": 1},
    "zh-TW": {"target": "弓箭手 1", "trait": "浪人劍客", "pump": 1},
}
_ANSWERS = {
    "en": ("call me Mochi", "A cat who thinks she owns the bar", "5 in Claws, 4 in Climbing, 3 in Naps"),
    "zh-TW": ("叫我麻糬就好", "一隻自以為是酒吧老闆的貓", "貓爪5顆，爬樹4顆，還有睡午覺3顆"),
}
_HEIGHT = 930


def words(language, key):
    return i18n.plain(phrase(key), language)


async def channel_shot(phone):
    await phone.page.mouse.move(0, 0)
    return await phone.page.locator("#channel-timeline").screenshot()


async def fight(phone, language):
    await phone.press(words(language, "demo-button-encounter"))
    await phone.press(words(language, "button-cast-fight"))
    await phone.be(phone.table.viewers[0].name)
    await phone.command("risus attack", **_ATTACKS[language])
    return await channel_shot(phone)


async def creation(phone, language):
    await phone.press(words(language, "demo-button-create"))
    for answer in _ANSWERS[language]:
        await phone.say(answer)
    return await channel_shot(phone)


async def replay(phone, language):
    await phone.press(words(language, "demo-button-replay"))
    size = await phone.page.locator("#channel-timeline").bounding_box()
    story = await phone.download("replay.html")
    await phone.page.goto("about:blank")
    await phone.page.set_viewport_size({side: round(size[side]) for side in ("width", "height")})
    await phone.page.set_content(story)
    heading = phone.page.locator("h2").nth(1)  # The story's, below the cast.
    await phone.page.evaluate("top => scrollTo(0, top - 24)", (await heading.bounding_box())["y"])
    return await phone.page.screenshot()


async def take(scene, game, faces, language):
    with ScriptedDice(faces) as d6:
        async with browser.phone(game, language, d6, height=_HEIGHT, scale=2) as phone:
            picture = Image.open(io.BytesIO(await scene(phone, language)))
    small = picture.convert("RGB").quantize(256, Image.Quantize.FASTOCTREE)
    small.save(PICTURES / f"{scene.__name__}.{language}.png", optimize=True)


if __name__ == "__main__":
    PICTURES.mkdir(exist_ok=True)
    for language in i18n.LANGUAGES:
        asyncio.run(take(fight, "risus", "642531 52", language))
        asyncio.run(take(creation, "risus", "", language))
        asyncio.run(take(replay, "eotw", "25136 6  46542 41  31524 5", language))
