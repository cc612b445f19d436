"""Let a request leave out what belongs to those who have left the table."""

import json

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

_SEATS = ("risus.seat", "eotw.seat")
_OF_PLAYERS = ("active", "departed", "risus.picker", "eotw.plan", "eotw.conversion", "eotw.handover")
_OF_CHARACTERS = ("acted", "participant", "risus.defense", "risus.tended", "eotw.respite", "eotw.voted-on")
_ARCHIVE = -1


def upgrade() -> None:
    op.add_column("documents", sa.Column("loaded_with", sa.BigInteger))
    ids = (sa.column(name, sa.BigInteger) for name in ("scope_id", "id", "owner_id", "loaded_with"))
    documents = sa.table("documents", *ids, sa.column("kind", sa.Text), sa.column("body", sa.Text))
    kind, body, update = documents.c.kind, documents.c.body, documents.update()

    # Quotes in a user's text are escaped, so only the field itself matches.
    has_left = kind.in_(_SEATS) & body.contains('"place":"away"')
    op.execute(update.where(has_left | kind.in_(_OF_PLAYERS)).values(loaded_with=documents.c.owner_id))
    op.execute(update.where(kind == "archived.session").values(loaded_with=_ARCHIVE))

    connection = op.get_bind()
    rows = connection.execute(sa.select(documents).where(kind.in_(_OF_CHARACTERS)))
    if keys := [{"at": r.scope_id, "one": r.id, "key": json.loads(r.body)["character"]} for r in rows]:
        this = documents.c.scope_id == sa.bindparam("at"), documents.c.id == sa.bindparam("one")
        connection.execute(update.where(*this).values(loaded_with=sa.bindparam("key")), keys)
    op.create_index("ix_documents_scope_id_loaded_with", "documents", ["scope_id", "loaded_with"])
    op.drop_index("ix_documents_link_id", "documents")
    op.create_index("ix_documents_link_id_scope_id", "documents", ["link_id", "scope_id"])
