"""Record how each card was delivered, and the changes to cards that are still to be sent."""

import json

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

# For each kind of document that waits for someone: its card's key, from the document's id and fields.
_LIVE_KEYS = {
    "risus.fight": "board",
    "eotw.fight": "board",
    "risus.asked": "request {request}",
    "eotw.asked": "request {request}",
    "risus.attack": "attack {id}",
    "risus.team": "team {id}",
    "risus.placing": "placing {id}",
    "eotw.help": "help {id}",
    "eotw.vote": "vote {id}",
    "eotw.stumbled": "stumble {id}",
    "eotw.shift": "growth {character}",
    "eotw.owed": "growth {character}",
}


def upgrade() -> None:
    op.add_column("cards", sa.Column("digest", sa.Text, nullable=False, server_default=sa.text("''")))
    op.add_column("cards", sa.Column("state", sa.Text, nullable=False, server_default="final"))
    op.create_index("ix_cards_message_id", "cards", ["message_id"])
    op.create_index("ix_cards_scope_id_state", "cards", ["scope_id", "state"])
    op.create_index("ix_history_scope_id_card", "history", ["scope_id", "card"])
    op.create_table(
        "card_changes",
        sa.Column("number", sa.BigInteger().with_variant(sa.Integer, "sqlite"), primary_key=True),
        sa.Column("scope_id", sa.BigInteger, nullable=False, index=True),
        sa.Column("request_id", sa.BigInteger, nullable=False),
        sa.Column("key", sa.Text, nullable=False),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("channel_id", sa.BigInteger, nullable=False),
        sa.Column("ping", sa.Text, nullable=False),
        sa.Column("token", sa.Text, nullable=False),
    )
    _mark_live_cards()


def _mark_live_cards() -> None:
    """So that a card which is waiting now goes when it is settled, even from elsewhere."""
    connection = op.get_bind()
    kinds = sa.bindparam("kinds", list(_LIVE_KEYS), sa.Text, expanding=True)
    waiting = sa.text("SELECT scope_id, id, kind, body FROM documents WHERE kind IN :kinds").bindparams(kinds)
    live = [
        {"scope": scope, "key": _LIVE_KEYS[kind].format_map(json.loads(body) | {"id": id})}
        for scope, id, kind, body in connection.execute(waiting)
    ]
    seats = sa.text("SELECT scope_id, id FROM documents WHERE kind LIKE '%.seat' AND body LIKE :place")
    unadmitted = connection.execute(seats, {"place": '%"place":"waiting"%'})
    live += [{"scope": scope, "key": f"admit {id}"} for scope, id in unadmitted]
    mark = "UPDATE cards SET state = 'live' WHERE "
    if live:
        connection.execute(sa.text(mark + "scope_id = :scope AND key = :key"), live)
    # These are drawn from sheets. One that has since been settled holds only a line that says so.
    op.execute(mark + "key = 'recovery' OR key LIKE 'clinging %' OR key LIKE 'farewell %'")
