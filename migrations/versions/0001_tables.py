"""Campaigns, documents, history, ballots and the places of cards."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _key(name: str) -> sa.Column[int]:
    return sa.Column(name, sa.BigInteger, primary_key=True, autoincrement=False)


def upgrade() -> None:
    op.create_table(
        "campaigns",
        _key("id"),
        sa.Column("guild_id", sa.BigInteger, nullable=False, index=True),
        sa.Column("channel_id", sa.BigInteger, nullable=False),
        sa.Column("open_channel_id", sa.BigInteger, index=True, unique=True),
        sa.Column("game", sa.Text, nullable=False),
        sa.Column("removed_at", sa.BigInteger),
    )
    op.create_table(
        "documents",
        _key("scope_id"),
        _key("id"),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("owner_id", sa.BigInteger, index=True),
        sa.Column("link_id", sa.BigInteger, index=True),
        sa.Column("body", sa.Text, nullable=False),
    )
    op.create_table(
        "history",
        sa.Column("number", sa.BigInteger().with_variant(sa.Integer, "sqlite"), primary_key=True),
        sa.Column("id", sa.BigInteger, nullable=False, index=True, unique=True),
        sa.Column("scope_id", sa.BigInteger, nullable=False),
        sa.Column("actor_id", sa.BigInteger, nullable=False, index=True),
        sa.Column("state", sa.Text, nullable=False),
        sa.Column("secret", sa.Boolean, nullable=False, server_default=sa.text("false")),
        sa.Column("card", sa.Text, nullable=False),
        sa.Column("replaces", sa.BigInteger),
        sa.Column("subjects", sa.Text, nullable=False),
        sa.Column("changed", sa.Text, nullable=False),
        sa.Column("dice", sa.Text, nullable=False),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("event", sa.Text, nullable=False),
        sa.Column("changes", sa.Text, nullable=False),
        sa.Index("ix_history_scope_id_number", "scope_id", "number"),
    )
    op.create_table(
        "ballots",
        _key("scope_id"),
        _key("vote_id"),
        _key("voter_id"),
        _key("subject_id"),
        sa.Column("question", sa.Text, primary_key=True),
        sa.Column("choice", sa.Integer, nullable=False),
    )
    op.create_table(
        "cards",
        _key("scope_id"),
        sa.Column("key", sa.Text, primary_key=True),
        sa.Column("channel_id", sa.BigInteger, nullable=False),
        sa.Column("message_id", sa.BigInteger, nullable=False),
    )
