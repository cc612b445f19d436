"""Uses the practice table in Chromium, at a phone's width, as a person would."""

import re
import shutil
from contextlib import asynccontextmanager

from playwright.async_api import async_playwright

from bot.demo import practice_table
from bot.rules.dice import system_d6

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
_OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
]
_IDLE = "() => window.simcordPreview?.ready && !document.querySelector('[aria-busy=true]:not(.command-row)')"


class Phone:
    def __init__(self, page, table):
        self.page, self.table = page, table
        self.messages = page.locator("#channel-message-list > article")

    async def settle(self):
        await self.page.wait_for_timeout(150)
        await self.page.wait_for_function(_IDLE)

    async def reload(self):
        await self.page.reload()
        await self.settle()

    async def welcome(self):
        await self.page.locator("#refresh").click()
        await self.settle()

    async def viewer(self):
        return await self.page.locator("#viewer-picker option:checked").inner_text()

    async def be(self, viewer):
        await self.page.select_option("#viewer-picker", label=viewer)
        await self.settle()

    async def command(self, path, **options):
        page = self.page
        await page.locator("#channel-composer-input").click()
        await page.keyboard.insert_text(f"/{path}")
        await page.locator(".command-entry-title", has_text=re.compile(rf"^/?{path}\b")).first.click()
        for name, value in options.items():
            box = page.locator(f"input[data-option={name}]")
            if not await box.count():
                await page.locator(".command-ghost").click()
                await page.locator(
                    ".command-popup [role=option]", has_text=re.compile(f"^{name}")
                ).first.click()
            await box.fill(str(value))
            # The page waits for a pause in typing before it asks for suggestions.
            await page.wait_for_timeout(500)
            await self.settle()
            offered = page.locator(".command-popup [role=option]", has_text=str(value))
            if await offered.count():
                await offered.first.click()
        await page.locator("#send-message").click()
        await self.settle()

    async def press(self, label):
        starts = re.compile(f"^{re.escape(label)}")
        await self.page.locator("button.component-button", has_text=starts).last.click()
        await self.settle()

    async def pick(self, label):
        """In the newest menu that has it."""
        menu = self.page.locator(".preview-select", has_text=label).last
        await menu.locator(".select-trigger").click()
        await self.page.locator(".select-option:visible", has_text=label).first.click()
        if await (apply := self.page.locator(".select-apply:visible")).count():
            await apply.click()
        await self.settle()

    async def say(self, text):
        await self.page.locator("#channel-composer-input").fill(text)
        await self.page.locator("#send-message").click()
        await self.settle()

    async def last_card(self):
        return (await self.messages.last.inner_text()).replace("\xa0", " ")

    async def shows_last_card(self):
        """Without scrolling: all of it, or from its top if it is taller than the screen."""
        card = await self.messages.last.bounding_box()
        screen = await self.page.locator("#channel-timeline").bounding_box()
        room_above = card["y"] - screen["y"]
        return -2 <= room_above <= max(0, screen["height"] - card["height"]) + 2

    async def download(self, name):
        async with self.page.expect_download() as started:
            await self.page.get_by_label(f"Download {name}").last.click()
        file = await started.value
        return (await file.path()).read_text(encoding="utf-8")


@asynccontextmanager
async def phone(game, language, d6=system_d6, height=844, scale=1):
    async with practice_table(game, language, d6=d6) as table, async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=_OFFLINE)
        # The page forbids evaluating scripts, which is how Playwright waits for it.
        page = await browser.new_page(
            viewport={"width": 390, "height": height}, device_scale_factor=scale, bypass_csp=True
        )
        page.set_default_timeout(60_000)
        await page.goto(table.url)
        screen = Phone(page, table)
        await screen.settle()
        yield screen
        await browser.close()
