"""The tables and their revisions. A change here needs one under migrations/; a test compares the two."""

from pathlib import Path

from sqlalchemy import BigInteger, Boolean, Column, Index, Integer, LargeBinary, MetaData, Table, Text, text

from bot.errors import OperatorError

metadata = MetaData()

campaigns = Table(
    "campaigns",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    Column("guild_id", BigInteger, nullable=False, index=True),
    Column("channel_id", BigInteger, nullable=False),
    # The channel again, until the campaign ends: this is what keeps one campaign to a channel.
    Column("open_channel_id", BigInteger, index=True, unique=True),
    Column("game", Text, nullable=False),
    # When its application found itself gone from the server, in Unix seconds.
    Column("removed_at", BigInteger),
    # The Discord application that started it. Null for one from before 0.3.0, until it is claimed.
    Column("application_id", BigInteger),
)

# A scope is a campaign or a user. Both have Discord ids, which never collide.
documents = Table(
    "documents",
    metadata,
    Column("scope_id", BigInteger, primary_key=True, autoincrement=False),
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    Column("kind", Text, nullable=False),
    Column("version", Integer, nullable=False),
    Column("owner_id", BigInteger, index=True),
    # Shared by a player's own character, its belongings, and its copies at tables.
    Column("link_id", BigInteger),
    Column("body", Text, nullable=False),
    # Null for what every request at the table loads. See `documents.LoadedOnDemand`.
    Column("loaded_with", BigInteger),
    Index("ix_documents_scope_id_loaded_with", "scope_id", "loaded_with"),
    Index("ix_documents_link_id_scope_id", "link_id", "scope_id"),
)

history = Table(
    "history",
    metadata,
    Column("number", BigInteger().with_variant(Integer, "sqlite"), primary_key=True),
    # The interaction or message that asked for the action, so that it counts once.
    Column("id", BigInteger, nullable=False, index=True, unique=True),
    Column("scope_id", BigInteger, nullable=False),
    Column("actor_id", BigInteger, nullable=False),
    Column("state", Text, nullable=False),
    Column("secret", Boolean, nullable=False, server_default=text("false")),
    Column("card", Text, nullable=False),
    Column("replaces", BigInteger),
    # Document ids between spaces: those that took part, and those that changed.
    Column("subjects", Text, nullable=False),
    Column("changed", Text, nullable=False),
    Column("dice", Text, nullable=False),
    Column("kind", Text, nullable=False),
    Column("version", Integer, nullable=False),
    Column("event", Text, nullable=False),
    Column("changes", Text, nullable=False),
    # The table's channel, or a thread of it. It is 0 for an action from elsewhere, or from release 0.1.0.
    Column("channel_id", BigInteger, nullable=False, server_default="0"),
    # Taken in a private thread of the table's channel. Discord cannot say so once the thread is deleted.
    Column("aside", Boolean, nullable=False, server_default=text("false")),
    Index("ix_history_scope_id_number", "scope_id", "number"),
    Index("ix_history_scope_id_card", "scope_id", "card"),
    Index("ix_history_actor_id_scope_id_number", "actor_id", "scope_id", "number"),
)

# Triggers on history keep the next two tables, so an action needs no statement for them. They are written
# in the revision "history_lookups". On SQLite, a migration that copies history must create them again.

# A row for each id in an action's `subjects` or `changed`.
history_documents = Table(
    "history_documents",
    metadata,
    Column("scope_id", BigInteger, primary_key=True, autoincrement=False),
    Column("document_id", BigInteger, primary_key=True, autoincrement=False),
    Column("number", BigInteger, primary_key=True, autoincrement=False),
    Column("is_subject", Boolean, nullable=False),
    sqlite_with_rowid=False,
)

# How often each face has come up in the open.
dice_counts = Table(
    "dice_counts",
    metadata,
    Column("scope_id", BigInteger, primary_key=True, autoincrement=False),
    *(Column(f"face_{face}", BigInteger, nullable=False) for face in range(1, 7)),
    sqlite_with_rowid=False,
)

KEPT_BY_TRIGGERS = (history_documents, dice_counts)

# What is left to do for someone who asked to be forgotten: a row for each scope, until it is done.
erasures = Table(
    "erasures",
    metadata,
    Column("user_id", BigInteger, primary_key=True, autoincrement=False),
    Column("scope_id", BigInteger, primary_key=True, autoincrement=False),
    Column("request_id", BigInteger, nullable=False),
    Column("stage", Integer, nullable=False),
    Column("position", BigInteger, nullable=False),
)

# Every document that they are known to have owned, until their erasure is done.
erased_documents = Table(
    "erased_documents",
    metadata,
    Column("user_id", BigInteger, primary_key=True, autoincrement=False),
    Column("id", BigInteger, primary_key=True, autoincrement=False),
)

# Outside history, so that closing a vote leaves no trace of them.
ballots = Table(
    "ballots",
    metadata,
    Column("scope_id", BigInteger, primary_key=True, autoincrement=False),
    Column("vote_id", BigInteger, primary_key=True, autoincrement=False),
    Column("voter_id", BigInteger, primary_key=True, autoincrement=False),
    Column("subject_id", BigInteger, primary_key=True, autoincrement=False),
    Column("question", Text, primary_key=True),
    Column("choice", Integer, nullable=False),
)

pictures = Table(
    "pictures",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    Column("owner_id", BigInteger, nullable=False, index=True),
    # As of the last sweep. The next one deletes it, so that an undo meanwhile still finds it.
    Column("unused", Boolean, nullable=False, server_default=text("false")),
    Column("data", LargeBinary, nullable=False),
)

# Each document or action that has held a picture's id. It may no longer.
picture_uses = Table(
    "picture_uses",
    metadata,
    Column("picture_id", BigInteger, primary_key=True, autoincrement=False),
    Column("scope_id", BigInteger, primary_key=True, autoincrement=False),
    Column("holder_id", BigInteger, primary_key=True, autoincrement=False),
    sqlite_with_rowid=False,
)

# What Discord was last told: where each public card is, and a digest of how it looks.
cards = Table(
    "cards",
    metadata,
    Column("scope_id", BigInteger, primary_key=True, autoincrement=False),
    Column("key", Text, primary_key=True),
    Column("channel_id", BigInteger, nullable=False),
    Column("message_id", BigInteger, nullable=False, index=True),
    Column("digest", Text, nullable=False, server_default=text("''")),
    Column("state", Text, nullable=False, server_default="final"),
    Index("ix_cards_scope_id_state", "scope_id", "state"),
)

# What Discord has yet to be told. A table with rows here is behind.
card_changes = Table(
    "card_changes",
    metadata,
    Column("number", BigInteger().with_variant(Integer, "sqlite"), primary_key=True),
    Column("scope_id", BigInteger, nullable=False, index=True),
    Column("request_id", BigInteger, nullable=False),
    Column("key", Text, nullable=False),
    Column("kind", Text, nullable=False),
    Column("channel_id", BigInteger, nullable=False),
    Column("ping", Text, nullable=False),
    Column("token", Text, nullable=False),
)


_PACKAGE = Path(__file__).parent.parent


def migrations_folder() -> Path:
    """A wheel carries the migrations inside the package; a checkout has them beside it."""
    packaged = _PACKAGE / "_migrations"
    return packaged if packaged.is_dir() else _PACKAGE.parent / "migrations"


def revisions() -> list[str]:
    """Oldest first. They are read from file names, so that an ordinary start need not load Alembic."""
    return sorted(
        file.name.partition("_")[0] for file in (migrations_folder() / "versions").glob("[0-9]*_*.py")
    )


def is_current(revision: str | None, subject: str = "The database") -> bool:
    """Refuses a revision that this release does not know."""
    known = revisions()
    if revision is not None and revision not in known:
        raise OperatorError(
            f"{subject} is from a newer release of Last Call (revision {revision}), "
            "and was left untouched. Upgrade the bot, or restore an older backup."
        )
    return revision == known[-1]
