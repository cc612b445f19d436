"""Every test starts a bot of its own. These spare each one the work that gives the same result in all."""

import json
import pickle
from types import SimpleNamespace

from discord import app_commands


def quick_copy(value):
    """As `copy.deepcopy`, which is several times slower on payloads."""
    return pickle.loads(pickle.dumps(value))


def copy_requests_quickly(patch):
    """simcord keeps a copy of each request."""
    patch.setattr("simcord.http.router.copy", SimpleNamespace(deepcopy=quick_copy))


def translate_each_command_once(patch):
    """discord.py asks for every text in each of Discord's locales, which is some 11,000 calls."""
    for kind in (app_commands.Command, app_commands.Group):
        patch.setattr(kind, "get_translated_payload", _remembered(kind.get_translated_payload))


def _remembered(translate):
    payloads = {}

    async def remembered(command, tree, translator):
        key = type(translator), command.qualified_name, json.dumps(command.to_dict(tree))
        if key not in payloads:
            payloads[key] = await translate(command, tree, translator)
        return quick_copy(payloads[key])

    return remembered
