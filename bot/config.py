"""Settings, from the environment or a .env file. `.env.example` explains each one."""

from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import Field, SecretStr, ValidationError, field_validator, model_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from bot.errors import OperatorError

NOT_IN_DEV_GUILD = "The bot is not in the server that DEV_GUILD_ID names. Invite it, or remove the setting."


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_file=".env",
        env_file_encoding="utf-8-sig",  # Notepad starts a file with a byte-order mark.
        env_ignore_empty=True,
        extra="ignore",
        hide_input_in_errors=True,  # Otherwise a validation error prints the token.
    )

    discord_token: SecretStr | None = None
    database_url: str = Field(default="sqlite+aiosqlite:///data/lastcall.db", repr=False)
    message_content: bool = False
    dev_guild_id: int | None = Field(default=None, ge=1)
    shard_count: int | None = Field(default=None, ge=1)
    shard_ids: Annotated[list[int] | None, NoDecode] = None
    backup_dir: Path | None = None
    health_file: Path | None = None
    log_level: Literal["DEBUG", "INFO", "WARNING", "ERROR"] = "INFO"

    @field_validator("discord_token", "database_url", mode="before")
    @classmethod
    def _unquote(cls, text: object) -> object:
        """`docker run --env-file` keeps the quotes."""
        return text.strip().strip("\"'") if isinstance(text, str) else text

    @field_validator("discord_token")
    @classmethod
    def _one_word(cls, token: SecretStr | None) -> SecretStr | None:
        if token and not all("!" <= character <= "~" for character in token.get_secret_value()):
            raise ValueError("it has a space or a character that no token has; copy it again")
        return token or None

    @field_validator("shard_ids", mode="before")
    @classmethod
    def _split_ids(cls, ids: object) -> object:
        return ids.strip("[] ").replace(",", " ").split() if isinstance(ids, str) else ids

    @field_validator("log_level", mode="before")
    @classmethod
    def _upper_case(cls, level: object) -> object:
        return level.upper() if isinstance(level, str) else level

    @model_validator(mode="after")
    def _shards_exist(self) -> Self:
        if self.shard_ids is not None:
            if self.shard_count is None:
                raise ValueError("SHARD_IDS needs SHARD_COUNT")
            if not self.shard_ids or not all(0 <= shard < self.shard_count for shard in self.shard_ids):
                raise ValueError("each of SHARD_IDS must be from 0 to SHARD_COUNT - 1")
            if len(set(self.shard_ids)) < len(self.shard_ids):
                raise ValueError("SHARD_IDS names a shard twice")
        return self

    def require_token(self) -> str:
        if self.discord_token is None:
            raise OperatorError(
                "DISCORD_TOKEN is not set. Make an application at https://discord.com/developers/applications,"
                " copy the token from its Bot page, and put DISCORD_TOKEN=… in .env."
                " To play without one, run: lastcall demo"
            )
        return self.discord_token.get_secret_value()


def load() -> Settings:
    """The settings, or one line that says what is wrong with them."""
    try:
        return Settings()
    except ValidationError as error:
        problems = (
            "".join(f"{name}: ".upper() for name in each["loc"][:1])
            + each["msg"].removeprefix("Value error, ")
            for each in error.errors()
        )
        raise OperatorError(f"A setting is wrong (see .env.example). {'; '.join(problems)}") from None
    except UnicodeError:
        raise OperatorError(".env is not UTF-8 text. Save it again as UTF-8.") from None
    except OSError as error:
        raise OperatorError(f".env could not be read: {error.strerror}.") from None
