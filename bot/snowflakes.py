"""Discord's ids tell when they were made, so an action needs no timestamp of its own."""

from datetime import UTC, datetime

_EPOCH_MS = 1_420_070_400_000
_TIME_SHIFT = 22


def milliseconds_of(snowflake: int) -> int:
    """In Unix time."""
    return (snowflake >> _TIME_SHIFT) + _EPOCH_MS


def seconds_of(snowflake: int) -> float:
    return milliseconds_of(snowflake) / 1000


def time_of(snowflake: int) -> datetime:
    return datetime.fromtimestamp(seconds_of(snowflake), UTC)


def shard_of(guild_id: int, shard_count: int | None) -> int:
    return (guild_id >> _TIME_SHIFT) % (shard_count or 1)
