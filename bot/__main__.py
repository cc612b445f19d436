"""The command line. Each command imports what it needs late, so that a mistake is answered at once."""

import argparse
import asyncio
import logging
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

from bot import config
from bot.errors import OperatorError

_LOG_FORMAT = "%(asctime)s %(levelname)s %(name)s: %(message)s"


def main(arguments: Sequence[str] | None = None) -> None:
    options = _parser().parse_args(arguments)
    try:
        options.run(options)
    except OperatorError as error:
        sys.exit(f"lastcall: {error}")
    except KeyboardInterrupt:
        sys.exit("lastcall: Interrupted.")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="lastcall", description="With no command, runs the bot.")
    parser.add_argument("--version", action="version", version=f"%(prog)s {version('lastcall-bot')}")
    parser.set_defaults(run=_serve)
    commands = parser.add_subparsers(title="commands")

    demo = commands.add_parser(
        "demo", help="open the practice table in a browser; it needs no Discord account"
    )
    demo.add_argument("--game", help="such as risus, the default, or eotw")
    demo.add_argument("--language", default="en", help="en, the default, or zh-TW")
    demo.add_argument("--port", type=int, help="on this machine only; any free one by default")
    demo.add_argument("--no-browser", action="store_true", help="only print the URL")
    demo.set_defaults(run=_demo)

    doctor = commands.add_parser("doctor", help="check the settings, the database, the token and the intents")
    doctor.set_defaults(run=_doctor)

    backup = commands.add_parser("backup", help="copy the SQLite database; the bot may be running")
    backup.add_argument("to", nargs="?", type=Path, help="a new file, or a folder; BACKUP_DIR by default")
    backup.set_defaults(run=_backup)

    restore = commands.add_parser("restore", help="replace the SQLite database with a backup, and keep it")
    restore.add_argument("file", type=Path, help="a path, or the name of a file in BACKUP_DIR")
    restore.set_defaults(run=_restore)

    copy = commands.add_parser("copy", help="copy a SQLite database into an empty PostgreSQL one")
    copy.add_argument("source", help="the SQLite file, such as data/lastcall.db")
    copy.add_argument("target", nargs="?", help="postgresql://…; DATABASE_URL by default")
    copy.set_defaults(run=_copy)

    claim = commands.add_parser("claim", help="make this token's bot the owner of campaigns that have none")
    claim.set_defaults(run=_claim)

    health = commands.add_parser("health", help="fail unless the bot is connected; needs HEALTH_FILE")
    health.set_defaults(run=_health)
    return parser


def _serve(options: argparse.Namespace) -> None:
    settings = config.load()
    token = settings.require_token()
    logging.basicConfig(level=settings.log_level, format=_LOG_FORMAT)
    logging.getLogger("alembic").setLevel(logging.WARNING)
    from bot.operating.serve import serve

    with suppress(KeyboardInterrupt):
        asyncio.run(serve(settings, token))


def _demo(options: argparse.Namespace) -> None:
    if find_spec("simcord") is None:
        raise OperatorError('The practice table needs the demo extra: pip install ".[demo]"')
    from bot import demo
    from bot.app import GAMES
    from bot.i18n import LANGUAGES

    games = [game.key for game in GAMES]
    game = options.game or games[0]
    if game not in games:
        raise OperatorError(f"--game must be one of: {', '.join(games)}")
    if options.language not in LANGUAGES:
        raise OperatorError(f"--language must be one of: {', '.join(LANGUAGES)}")
    logging.basicConfig(format=_LOG_FORMAT)  # Not sooner: importing simcord logs warnings that mean nothing.
    with suppress(KeyboardInterrupt):
        asyncio.run(demo.serve(game, options.language, options.port, open_browser=not options.no_browser))


def _doctor(options: argparse.Namespace) -> None:
    from bot.operating import doctor

    asyncio.run(doctor.examine())


def _backup(options: argparse.Namespace) -> None:
    from bot.operating import data

    data.back_up(config.load(), options.to)


def _restore(options: argparse.Namespace) -> None:
    from bot.operating import data

    data.restore_backup(config.load(), options.file)


def _copy(options: argparse.Namespace) -> None:
    from bot.operating import data

    asyncio.run(data.copy_into_postgres(config.load(), options.source, options.target))


def _claim(options: argparse.Namespace) -> None:
    from bot.operating import data

    asyncio.run(data.claim(config.load()))


def _health(options: argparse.Namespace) -> None:
    from bot.operating import health

    health.check(config.load().health_file)
    print("The bot is connected to Discord.")


if __name__ == "__main__":
    main()
