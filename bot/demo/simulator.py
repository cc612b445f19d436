"""Starts simcord, and makes up for where it differs from Discord."""

import time
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from typing import Any
from unittest.mock import patch

import simcord
import simcord.env
import simcord.interactions
from simcord.backend import Backend
from simcord.backend.cdn import CDN_BASE

from bot.framework.client import LastCall
from bot.i18n import Language
from bot.ui import dice_faces


@asynccontextmanager
async def simulated_discord(bot: LastCall, language: Language) -> AsyncIterator[simcord.Env]:
    with (
        patch.object(simcord.interactions, "base_payload", _payloads(language)),
        patch.object(simcord.env, "Backend", _backend_of_today),
    ):
        async with simcord.run(bot, settle_timeout=30) as env:
            env.backend.bot_user.name = "Last Call"
            for commands in env.backend.commands.values():
                _translate(commands.values(), language)
            yield env


def _backend_of_today() -> Backend:
    """Its clock starts on a fixed day. Set any later, the bot would do each missed hour's chores."""
    backend = Backend()
    backend.advance_clock(max(0, time.time() - backend.clock.now().timestamp()))
    return backend


def locale_of(language: Language) -> str:
    return "en-US" if language == "en" else language


def emoji_pictures(env: simcord.Env) -> dict[str, tuple[str, bytes]]:
    """simcord discards the picture of an uploaded emoji."""
    return {
        f"{CDN_BASE}/emojis/{emoji.id}.png": (f"{emoji.name}.png", dice_faces.picture(emoji.name))
        for emoji in env.backend.application_emojis.values()
    }


def _payloads(language: Language) -> Any:
    """simcord's users all speak en-US, and its clock stands still, which would look like a flood."""
    build, last = simcord.interactions.base_payload, time.perf_counter()

    def payload(backend: Any, **fields: Any) -> Any:
        nonlocal last
        backend.advance_clock(time.perf_counter() - last)
        last = time.perf_counter()
        record, data = build(backend, **fields)
        return record, data | {"locale": locale_of(language)}

    return payload


def _translate(commands: Iterable[dict[str, Any]], language: Language) -> None:
    """The preview shows a command's English whatever its translations say."""
    for item in commands:
        for field in ("name", "description"):
            if translation := (item.get(f"{field}_localizations") or {}).get(language):
                item[field] = translation
        _translate([*item.get("options", []), *item.get("choices", [])], language)
