"""Discord's JSON, with as few fields as discord.py accepts."""

import zlib
from dataclasses import dataclass

from discord import Permissions

from bot.ui.cards import Press
from tests.support.replies import components_in, read

EPOCH_MS = 1_420_070_400_000
PRIVATE, LOADING = 64, 128  # A message's flags.
UPLOAD_BYTES = 10 * 2**20
_WHEN = "2026-01-01T00:00:00+00:00"
_OPTION_TYPES = {str: 3, int: 4, bool: 5}


@dataclass(frozen=True)
class Channel:
    id: int
    guild_id: int = 0

    @property
    def payload(self):
        if not self.guild_id:
            return {"id": str(self.id), "type": 1}
        return {
            "id": str(self.id),
            "guild_id": str(self.guild_id),
            "type": 0,
            "name": "tavern",
            "position": 0,
        }


@dataclass(frozen=True)
class User:
    id: int
    name: str

    @property
    def dm(self):
        return Channel(self.id + (1 << 21))

    @property
    def payload(self):
        named = {"id": str(self.id), "username": self.name, "discriminator": "0", "avatar": None}
        return named | {"bot": self == BOT}


BOT = User(900_000_000_000_000_001, "Last Call")
BOT_ROLE = BOT.id + 1
APPLICATION = {
    "id": str(BOT.id),
    "name": BOT.name,
    "description": "",
    "icon": None,
    "bot_public": True,
    "bot_require_code_grant": False,
    "owner": User(900_000_000_000_000_002, "Owner").payload,
    "verify_key": "",
}


def ready(session_id, gateway_url, shard, guild_ids, flags):
    return {
        "user": BOT.payload,
        "session_id": session_id,
        "resume_gateway_url": gateway_url,
        "shard": shard,
        "guilds": [{"id": str(id), "unavailable": True} for id in guild_ids],
        "application": {"id": APPLICATION["id"], "flags": flags},
    }


def guild(id, channels):
    named = {"id": str(id), "name": "The Bar", "unavailable": False, "member_count": 5}
    role = {"id": str(BOT_ROLE), "name": BOT.name, "managed": True, "tags": {"bot_id": str(BOT.id)}}
    return named | {"channels": [channel.payload for channel in channels], "roles": [role]}


def registered(command):
    """Its id is the same at every start."""
    return command | {"id": str(zlib.crc32(command["name"].encode())), "application_id": APPLICATION["id"]}


def message(id, channel_id, sent, author=BOT):
    return {
        "id": str(id),
        "channel_id": str(channel_id),
        "author": author.payload,
        "type": 0,
        "timestamp": _WHEN,
        "content": sent.get("content") or "",
        "embeds": sent.get("embeds") or [],
        "components": sent.get("components") or [],
        "flags": sent.get("flags") or 0,
        "nonce": sent.get("nonce"),
        "mentions": [],
        "mention_roles": [],
    }


def chat(id, user, channel, text, answering):
    """As a reply, it has its ping turned off."""
    said = message(id, channel.id, {"content": text}, user)
    if channel.guild_id:
        said["guild_id"] = str(channel.guild_id)
    if answering:
        reference = {"channel_id": str(channel.id), "message_id": answering["id"]}
        said |= {"type": 19, "message_reference": reference, "referenced_message": answering}
    return said


def text_of(messages):
    """As they read on screen."""
    parts = (part for message in messages for part in components_in(message["components"]))
    return read("\n".join(part["content"] for part in parts if "content" in part))


def is_complete(message):
    """Not a deferral, nor the plain notification that a card starts as."""
    return not message["flags"] & LOADING and not message["content"]


def control_ids(message):
    return [part["custom_id"] for part in components_in(message["components"]) if "custom_id" in part]


def button_for(message, verb):
    """The id of its first button with that verb, if any."""
    return next((id for id in control_ids(message) if id.split(":")[0] == verb), None)


def records_named(message):
    return [Press.parse(id).record_id for id in control_ids(message)]


def interaction(id, user, channel, what):
    payload = {
        "id": str(id),
        "token": f"interaction-token-{id}",
        "application_id": APPLICATION["id"],
        "version": 1,
        "attachment_size_limit": UPLOAD_BYTES,
        "locale": "en-US",
        "channel": channel.payload,
        "app_permissions": str(Permissions.text().value | Permissions(view_channel=True).value),
    }
    if not channel.guild_id:
        return payload | what | {"user": user.payload}
    may = str(Permissions(view_channel=True, read_message_history=True).value)
    member = {"user": user.payload, "roles": [], "flags": 0, "joined_at": _WHEN, "permissions": may}
    installed = {"authorizing_integration_owners": {"0": str(channel.guild_id)}}
    return payload | what | installed | {"guild_id": str(channel.guild_id), "member": member}


def command(path, options, focused=None):
    """A slash command, or with the name of a `focused` option, its autocomplete."""
    name, *subcommand = path.split()
    given = [
        {"name": option, "type": _OPTION_TYPES[type(value)], "value": value, "focused": option == focused}
        for option, value in options.items()
    ]
    if subcommand:
        given = [{"name": subcommand[0], "type": 1, "options": given}]
    return {"type": 4 if focused else 2, "data": {"id": "1", "name": name, "type": 1, "options": given}}


def press(message, verb):
    pressed = {"custom_id": button_for(message, verb), "component_type": 2}
    return {"type": 3, "message": message, "data": pressed}
