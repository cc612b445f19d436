"""What the code offers, and what the .surface files under tests/released/ promise, in the same terms.

Each line is one thing that people, their scripts or their posted buttons may rely on:

    /pump extra type 4                      verb risus.defend
    /pump requires extra                    setting LOG_LEVEL
    lastcall demo takes --game              bot.rules.risus.roll takes pool as argument 1
"""

import argparse
import inspect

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
    return {line for text in texts for line in text.splitlines() if line and not line.startswith("#")}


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
    yield from _signature("bot.app.create_bot", create_bot)
    yield "bot.config.Settings"  # Its arguments are the settings.
    for module in (rules, rules.risus, rules.eotw):
        for name in module.__all__:
            path, offered = f"{module.__name__}.{name}", getattr(module, name)
            if inspect.isfunction(offered) or inspect.isclass(offered):
                yield from _signature(path, offered)
            else:
                yield path


def _signature(path, function):
    parameters = inspect.signature(function).parameters.values()
    named = [each for each in parameters if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)]
    yield _requires(path, (each.name for each in named if each.default is each.empty))
    for position, each in enumerate(parameters, 1):
        if each.kind in (each.POSITIONAL_ONLY, each.POSITIONAL_OR_KEYWORD):
            yield f"{path} takes {each.name} as argument {position}"
        if each.kind is not each.POSITIONAL_ONLY:
            yield f"{path} takes {each.name if each in named else each.kind.description}"
