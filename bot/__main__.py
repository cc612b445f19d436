"""The command line."""

import argparse
import asyncio
import logging
import signal
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib.util import find_spec

import discord
from pydantic import ValidationError

from bot.app import GAMES, create_bot
from bot.config import Settings
from bot.errors import OperatorError
from bot.i18n import LANGUAGES

NO_TOKEN = (
    "DISCORD_TOKEN is not set. Make an application at https://discord.com/developers/applications, copy the "
    "token from its Bot page, and put DISCORD_TOKEN=… in .env. To play without one, run: lastcall demo"
)


def main(arguments: Sequence[str] | None = None) -> None:
    options = _parser().parse_args(arguments)
    try:
        settings = _settings()
        logging.basicConfig(
            level=settings.log_level, format="%(asctime)s %(levelname)s %(name)s: %(message)s"
        )
        with suppress(KeyboardInterrupt):
            asyncio.run(options.run(settings, options))
    except OperatorError as error:
        sys.exit(f"lastcall: {error}")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="lastcall", description="With no command, runs the bot.")
    parser.set_defaults(run=_serve)
    commands = parser.add_subparsers(title="commands")

    demo = commands.add_parser(
        "demo", help="open the practice table in a browser; it needs no Discord account"
    )
    demo.add_argument("--game", choices=[game.key for game in GAMES], default=GAMES[0].key)
    demo.add_argument("--language", choices=LANGUAGES, default="en")
    demo.add_argument("--port", type=int, help="on this machine only; any free one by default")
    demo.add_argument("--no-browser", action="store_true", help="only print the URL")
    demo.set_defaults(run=_demo)
    return parser


def _settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        problems = (
            f"{'.'.join(map(str, each['loc'][:1])).upper()} {each['msg']}".strip() for each in error.errors()
        )
        raise OperatorError(f"A setting is wrong (see .env.example): {'; '.join(problems)}") from None


async def _serve(settings: Settings, options: argparse.Namespace) -> None:
    if settings.discord_token is None:
        raise OperatorError(NO_TOKEN)
    async with create_bot(settings) as bot:
        closing = []
        for stop in (signal.SIGTERM, signal.SIGINT):
            with suppress(NotImplementedError):  # Windows has no such handlers.
                asyncio.get_running_loop().add_signal_handler(
                    stop, lambda: closing.append(asyncio.create_task(bot.close()))
                )
        try:
            await bot.start(settings.discord_token.get_secret_value())
        except discord.LoginFailure:
            raise OperatorError(
                "Discord refused DISCORD_TOKEN. Reset it on the application's Bot page."
            ) from None
        except discord.PrivilegedIntentsRequired:
            raise OperatorError(
                "MESSAGE_CONTENT is on, but not on the application's Bot page. Turn it on there, or off here."
            ) from None


async def _demo(settings: Settings, options: argparse.Namespace) -> None:
    if find_spec("simcord") is None:
        raise OperatorError('The practice table needs the demo extra: pip install ".[demo]"')
    from bot import demo

    await demo.serve(options.game, options.language, options.port, open_browser=not options.no_browser)


if __name__ == "__main__":
    main()
