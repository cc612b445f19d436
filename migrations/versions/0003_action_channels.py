"""Record where each action was taken. Earlier ones have 0, and count as the table's."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("history", sa.Column("channel_id", sa.BigInteger, nullable=False, server_default="0"))
    op.add_column("history", sa.Column("aside", sa.Boolean, nullable=False, server_default=sa.text("false")))
