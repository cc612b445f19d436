"""Name the Discord application that serves each campaign, since only it may judge that it was removed."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.add_column("campaigns", sa.Column("application_id", sa.BigInteger))
    op.execute("UPDATE campaigns SET removed_at = NULL")  # Any application may have set these.
