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
    def __init__(self, page):
        self.page = page
        self.messages = page.locator("#channel-message-list > article")

    async def settle(self):
        await self.page.wait_for_timeout(150)
        await self.page.wait_for_function(_IDLE)
        latest = self.page.locator("#new-messages")
        if await latest.is_visible():
            await latest.click()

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
            await page.wait_for_timeout(
                500
            )  # The page waits for a pause in typing before it asks for suggestions.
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
        return await self.messages.last.inner_text()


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
        screen = Phone(page)
        await screen.settle()
        yield screen
        await browser.close()
