"""The practice table: the real bot, on a throwaway database, behind simcord's browser preview."""

import asyncio
import logging
import signal
import time
import webbrowser
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

import simcord
import simcord.interactions
from simcord.backend.cdn import CDN_BASE

from bot import i18n
from bot.app import GAMES, create_bot
from bot.config import Settings
from bot.errors import OperatorError
from bot.framework.client import LastCall
from bot.i18n import Language
from bot.phrases import Text, phrase
from bot.rules.dice import D6, system_d6
from bot.ui import dice_faces

_PLAYERS = 3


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
) -> AsyncIterator[Any]:
    with (
        TemporaryDirectory() as folder,
        patch.object(simcord.interactions, "base_payload", _payloads(language)),
    ):
        # Every setting is given, so that nothing in .env can point this at real data.
        settings = Settings.model_construct(
            database_url=f"sqlite:///{Path(folder, 'practice.db')}",
            backup_dir=Path(folder),
            message_content=True,
        )
        bot = create_bot(settings, d6)
        try:
            async with simcord.run(bot, settle_timeout=30) as env:
                channel, viewers = await _set_the_table(env, bot, game, language)
                preview = env.preview(
                    channel, viewers=viewers, layout="channel", port=port, assets=_emoji_pictures(env)
                )
                try:
                    page = await preview.__aenter__()
                except (OSError, simcord.SetupError) as error:
                    raise OperatorError(
                        f"The practice table could not open ({error}). Try another --port."
                    ) from None
                try:
                    yield page
                finally:
                    await preview.__aexit__(None, None, None)
        finally:
            await bot.close()


def _payloads(language: Language) -> Any:
    """simcord's users all speak en-US, and its clock stands still, which would look like a flood."""
    build, last = simcord.interactions.base_payload, time.perf_counter()

    def payload(backend: Any, **fields: Any) -> Any:
        nonlocal last
        backend.advance_clock(time.perf_counter() - last)
        last = time.perf_counter()
        record, data = build(backend, **fields)
        return record, data | {"locale": "en-US" if language == "en" else language}

    return payload


def _emoji_pictures(env: simcord.Env) -> dict[str, tuple[str, bytes]]:
    """simcord discards the picture of an uploaded emoji."""
    return {
        f"{CDN_BASE}/emojis/{emoji.id}.png": (f"{emoji.name}.png", dice_faces.picture(emoji.name))
        for emoji in env.backend.application_emojis.values()
    }


def _translate(commands: Iterable[dict[str, Any]], language: Language) -> None:
    """The preview shows a command's English whatever its translations say."""
    for item in commands:
        for field in ("name", "description"):
            if translation := (item.get(f"{field}_localizations") or {}).get(language):
                item[field] = translation
        _translate([*item.get("options", []), *item.get("choices", [])], language)


async def _set_the_table(
    env: simcord.Env, bot: LastCall, game: str, language: Language
) -> tuple[Any, list[Any]]:
    def words(text: Text) -> str:
        return i18n.plain(text, language)

    env.backend.bot_user.name = "Last Call"
    for commands in env.backend.commands.values():
        _translate(commands.values(), language)
    guild = env.create_guild("Last Call")
    channel = guild.create_text_channel(words(phrase("demo-channel")))
    gm = guild.add_member(env.create_user(words(phrase("demo-gm"))))
    players = [
        guild.add_member(env.create_user(words(phrase("demo-player", number=n + 1)))) for n in range(_PLAYERS)
    ]
    await env.settle()
    await gm.slash(
        channel, "campaign start", game=game, name=words(phrase("demo-campaign")), language=language
    )
    for number, player in enumerate(players, 1):
        await player.slash(channel, "char import", text=words(phrase(f"demo-{game}-sheet-{number}")))
    if npc := next(each.practice_npc for each in GAMES if each.key == game):
        options = {name: value if isinstance(value, int) else words(value) for name, value in npc.items()}
        await gm.slash(channel, f"{game} npc", **options)
    welcome = i18n.markdown(phrase("demo-welcome", ideas=phrase(f"demo-{game}-ideas")), language)
    await bot.get_partial_messageable(channel.id).send(bot.dispatcher.outlets.symbols.with_mentions(welcome))
    return channel, [*players, gm]
