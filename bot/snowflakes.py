"""Discord's ids tell when they were made, so an action needs no timestamp of its own."""

from datetime import UTC, datetime

_EPOCH_MS = 1_420_070_400_000
_TIME_SHIFT = 22
_PART_SHIFT = 19
_FIRST_TAG, _TAGS = 1_000_000_000, 1_000_000_007


def milliseconds_of(snowflake: int) -> int:
    """In Unix time."""
    return (snowflake >> _TIME_SHIFT) + _EPOCH_MS


def seconds_of(snowflake: int) -> float:
    return milliseconds_of(snowflake) / 1000


def time_of(snowflake: int) -> datetime:
    return datetime.fromtimestamp(seconds_of(snowflake), UTC)


def shard_of(guild_id: int, shard_count: int | None) -> int:
    return (guild_id >> _TIME_SHIFT) % (shard_count or 1)


def part_of(message_id: int, number: int) -> int:
    """The id of one of a message's several actions, counting from 1. It sorts just after the message: it
    differs only in the bits that say which of Discord's workers made it."""
    return message_id + (number << _PART_SHIFT)


def tag_of(snowflake: int) -> int:
    """Stands for it as a component's id, which has 31 bits. Discord numbers other components from 1."""
    return _FIRST_TAG + snowflake % _TAGS
