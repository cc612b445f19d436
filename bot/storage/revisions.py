"""Which revisions of the tables this release knows.

They are read from the migrations' file names, so that an ordinary start need not load Alembic.
"""

from pathlib import Path

from bot.errors import OperatorError

_PACKAGE = Path(__file__).parent.parent


def scripts() -> Path:
    """A wheel carries the migrations inside the package; a checkout has them beside it."""
    packaged = _PACKAGE / "_migrations"
    return packaged if packaged.is_dir() else _PACKAGE.parent / "migrations"


def known() -> list[str]:
    """Oldest first."""
    return sorted(file.name.partition("_")[0] for file in (scripts() / "versions").glob("[0-9]*_*.py"))


def is_current(revision: str | None, subject: str = "The database") -> bool:
    """Refuses a revision that this release does not know."""
    revisions = known()
    if revision is not None and revision not in revisions:
        raise OperatorError(
            f"{subject} is from a newer release of Last Call (revision {revision}), "
            "and was left untouched. Upgrade the bot, or restore an older backup."
        )
    return revision == revisions[-1]
