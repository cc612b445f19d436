"""Alembic runs this. The bot lends it a connection; docs/architecture.md has the command line's use."""

from typing import Any

from alembic import context
from alembic.operations import Operations
from alembic.runtime.migration import MigrationContext
from sqlalchemy import Connection, create_engine

from bot.storage import schema
from bot.storage.schema import metadata


def run(connection: Connection) -> None:
    context.configure(
        connection=connection,
        target_metadata=metadata,
        transactional_ddl=True,
        render_as_batch=True,  # SQLite can change a column only by copying its table.
        process_revision_directives=number_in_sequence,
    )
    context.run_migrations()


def number_in_sequence(migration: MigrationContext, revision: object, new_scripts: list[Any]) -> None:
    """The bot reads the order of the revisions from their file names."""
    for script in new_scripts:
        script.rev_id = f"{int(schema.revisions()[-1]) + 1:04}"


def run_on_a_scratch_database() -> None:
    """A new revision is the difference between the schema and the earlier revisions, so it needs no data."""
    with create_engine("sqlite://").connect() as connection:
        scratch = MigrationContext.configure(connection)
        with Operations.context(scratch):
            for script in reversed(list(context.script.walk_revisions())):
                script.module.upgrade()
        scratch.stamp(context.script, "head")
        run(connection)


if lent := context.config.attributes.get("connection"):
    run(lent)
elif context.config.cmd_opts and context.config.cmd_opts.cmd[0].__name__ in ("revision", "check"):
    run_on_a_scratch_database()
else:
    raise SystemExit("The bot migrates its own database, after a backup, when it starts: run lastcall.")
