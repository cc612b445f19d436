"""Discord's JSON, with as few fields as discord.py accepts."""

from dataclasses import dataclass

EPOCH_MS = 1_420_070_400_000
PRIVATE = 64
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
        return {"id": str(self.id), "type": 0, "name": "tavern", "position": 0}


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


def guild(id):
    return {"id": str(id), "name": "The Bar", "unavailable": False, "member_count": 5}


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
    }


def text_of(messages):
    """As they read on screen."""
    embeds = (embed["description"] for message in messages for embed in message["embeds"])
    return "\n".join(embeds).replace("**", "").replace("\\", "")


def interaction(id, user, channel, what):
    payload = {
        "id": str(id),
        "token": f"interaction-token-{id}",
        "application_id": APPLICATION["id"],
        "version": 1,
        "attachment_size_limit": 10 * 2**20,
        "locale": "en-US",
        "channel": channel.payload,
    }
    if not channel.guild_id:
        return payload | what | {"user": user.payload}
    member = {"user": user.payload, "roles": [], "flags": 0, "joined_at": _WHEN, "permissions": "0"}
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
    """The message's first button whose id starts with that verb."""
    ids = (control["custom_id"] for row in message["components"] for control in row["components"])
    custom_id = next(id for id in ids if id.split(":")[0] == verb)
    return {"type": 3, "message": message, "data": {"custom_id": custom_id, "component_type": 2}}
