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
_NAMES = {
    "en": ("Bandit 1", "Swordplay", "Zombie 1", "Extinguisher"),
    "zh-TW": ("山賊 1", "浪人劍客", "殭屍 1", "滅火器"),
}
_GAP = 16


async def last_cards(phone, count):
    total = await phone.messages.count()
    await phone.page.mouse.move(0, 0)
    shots = [await phone.messages.nth(index).screenshot() for index in range(total - count, total)]
    return [Image.open(io.BytesIO(shot)) for shot in shots]


async def picture(language):
    bandit, sword, zombie, extinguisher = _NAMES[language]

    def words(key, **args):
        return i18n.plain(phrase(key, **args), language)

    async with browser.phone("risus", language, ScriptedDice("642531 523"), height=1100, scale=2) as phone:
        await phone.command("risus attack", target=bandit, trait=sword, pump=1)
        left = await last_cards(phone, 2)
    async with browser.phone("eotw", language, ScriptedDice("26415 63"), height=1100, scale=2) as phone:
        await phone.be(words("demo-player", number=2))
        await phone.command("eotw attack", target=zombie, weapon=extinguisher, difficulty=1)
        right = await last_cards(phone, 1)
        await phone.command("eotw test")
        await phone.pick(words("choice-vitality"))
        right += await last_cards(phone, 1)
    height = max(sum(card.height + _GAP for card in column) for column in (left, right)) + _GAP
    whole = Image.new("RGB", (2 * left[0].width, height), left[0].convert("RGB").getpixel((0, 0)))
    for number, column in enumerate((left, right)):
        top = _GAP
        for card in column:
            whole.paste(card, (number * left[0].width, top))
            top += card.height + _GAP
    whole.quantize(128).save(PICTURES / f"table.{language}.png", optimize=True)


if __name__ == "__main__":
    PICTURES.mkdir(exist_ok=True)
    for each in i18n.LANGUAGES:
        asyncio.run(picture(each))
