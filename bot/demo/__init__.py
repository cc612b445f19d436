"""The practice table: the real bot, on a throwaway database, behind simcord's browser preview."""

import asyncio
import logging
import signal
import webbrowser
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import simcord

from bot.app import create_bot
from bot.config import Settings
from bot.demo.preview import PracticePreview
from bot.demo.simulator import simulated_discord
from bot.demo.tables import Tables
from bot.demo.tour import Tour
from bot.errors import OperatorError
from bot.i18n import Language
from bot.rules.dice import D6, system_d6


async def serve(game: str, language: Language, port: int | None, *, open_browser: bool) -> None:
    logging.getLogger().setLevel(logging.WARNING)  # The invite link and the like mean nothing here.
    async with practice_table(game, language, port) as page:
        waiting = asyncio.ensure_future(page.wait_closed())
        with suppress(NotImplementedError):  # Windows has no such handlers.
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, waiting.cancel)
        print(f"The practice table is at {page.url}\nPress Ctrl+C to close it.", flush=True)
        if open_browser:
            await asyncio.to_thread(webbrowser.open, page.url)
        await asyncio.wait([waiting])


@asynccontextmanager
async def practice_table(
    game: str, language: Language, port: int | None = None, d6: D6 = system_d6
) -> AsyncIterator[PracticePreview]:
    async with AsyncExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory()))
        # Every setting is given, so that nothing in .env can point this at real data.
        settings = Settings.model_construct(
            database_url=f"sqlite:///{folder / 'practice.db'}", backup_dir=folder, message_content=True
        )
        bot = create_bot(settings, d6)
        stack.push_async_callback(bot.close)
        env = await stack.enter_async_context(simulated_discord(bot, language))
        tour = Tour(bot, Tables(env, language), game)
        preview = PracticePreview(env, tour, await tour.welcome(tour.tables.players[0]), port or 0)
        try:
            await stack.enter_async_context(preview)
        except (OSError, OverflowError, simcord.SetupError) as error:
            raise OperatorError(f"The practice table could not open ({error}). Try another --port.") from None
        yield preview
