"""What the code offers, and what the .surface files under tests/released/ promise, in the same terms.

Each line is one thing that people, their scripts or their posted buttons may rely on:

    /pump extra type 4                      verb risus.defend
    /pump requires extra                    setting LOG_LEVEL
    lastcall demo takes --game              bot.rules.risus.roll

A Python name is promised without its arguments: other tests make the calls that the docs show.
"""

import argparse

from bot import rules
from bot.__main__ import _parser
from bot.app import create_bot
from bot.config import Settings
from tests.support.formats import RELEASED

UNRELEASED = RELEASED / "unreleased.surface"
_REQUIRES = " requires"


def promised(*paths):
    """By default, what every release offered, and what has been added since."""
    texts = (path.read_text(encoding="utf-8") for path in paths or RELEASED.glob("*.surface"))
    lines = (line for text in texts for line in text.splitlines() if line and not line.startswith("#"))
    return {line.split()[0] if line.startswith("bot.") else line for line in lines}


def present(commands, verbs):
    return {
        *_slash_commands(commands),
        *(f"verb {verb}" for verb in verbs),
        *_command_line("lastcall", _parser()),
        *(f"setting {name.upper()}" for name in Settings.model_fields),
        *_python_names(),
    }


def broken(promises, offered):
    """The promises that are not kept. What was required may become optional."""
    required_now = dict(_requirement(line) for line in offered if _REQUIRES in line)

    def asks_no_more(line):
        subject, required = _requirement(line)
        return subject in required_now and required_now[subject] <= required

    return {line for line in promises - offered if not (_REQUIRES in line and asks_no_more(line))}


def _requires(subject, names):
    return " ".join([subject + _REQUIRES, *names])


def _requirement(line):
    subject, _, names = line.partition(_REQUIRES)
    return subject, set(names.split())


def _slash_commands(commands):
    for path, command in commands.items():
        options = command.get("options", [])
        yield _requires(f"/{path}", (option["name"] for option in options if option.get("required")))
        for option in options:
            yield f"/{path} {option['name']} type {option['type']}"
            yield from (f"/{path} {option['name']}:{choice['value']}" for choice in option.get("choices", []))


def _command_line(command, parser):
    arguments = []
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            for name, subcommand in action.choices.items():
                yield from _command_line(f"{command} {name}", subcommand)
        elif not isinstance(action, argparse._HelpAction):
            arguments.append(action)
    yield _requires(command, (each.dest for each in arguments if each.required))
    yield from (f"{command} takes {flag}" for each in arguments for flag in each.option_strings)
    for position, each in enumerate((each for each in arguments if not each.option_strings), 1):
        yield f"{command} takes {each.dest} as argument {position}"


def _python_names():
    yield from (f"{each.__module__}.{each.__name__}" for each in (create_bot, Settings))
    for module in (rules, rules.risus, rules.eotw):
        yield from (f"{module.__name__}.{name}" for name in module.__all__ if hasattr(module, name))
