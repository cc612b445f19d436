"""Index history by document, count its dice as they are rolled, and keep track of unfinished erasures."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

FACES = {f"face_{face}": face for face in range(1, 7)}


def upgrade() -> None:
    op.drop_index("ix_history_actor_id", "history")
    op.create_index("ix_history_actor_id_scope_id_number", "history", ["actor_id", "scope_id", "number"])
    op.create_table(
        "history_documents",
        *_key("scope_id", "document_id", "number"),
        sa.Column("is_subject", sa.Boolean, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "dice_counts",
        *_key("scope_id"),
        *(sa.Column(name, sa.BigInteger, nullable=False) for name in FACES),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "erasures",
        *_key("user_id", "scope_id"),
        sa.Column("request_id", sa.BigInteger, nullable=False),
        sa.Column("stage", sa.Integer, nullable=False),
        sa.Column("position", sa.BigInteger, nullable=False),
    )
    op.create_table("erased_documents", *_key("user_id", "id"))

    op.execute(_index("history", also_from="history,"))
    sums = ", ".join(f"sum({_count('history', face)})" for face in FACES.values())
    op.execute(
        f"""INSERT INTO dice_counts SELECT scope_id, {sums}
        FROM history WHERE {_rolled_openly("history")} GROUP BY scope_id"""
    )
    _trigger("history_added", "INSERT", _index("new"), _add_dice())
    _trigger("history_removed", "DELETE", _unindex(), _subtract_dice())
    _trigger("history_rewritten", "UPDATE OF number, scope_id, subjects, changed", _unindex(), _index("new"))
    _trigger("history_revealed", "UPDATE OF scope_id, secret, dice", _subtract_dice(), _add_dice())


def _key(*names: str) -> list[sa.Column[int]]:
    return [sa.Column(name, sa.BigInteger, primary_key=True, autoincrement=False) for name in names]


def _on_sqlite() -> bool:
    return op.get_bind().dialect.name == "sqlite"


def _trigger(name: str, event: str, *statements: str) -> None:
    body = f"BEGIN {'; '.join(statements)};"
    start = f"CREATE TRIGGER {name} AFTER {event} ON history FOR EACH ROW"
    if _on_sqlite():
        op.execute(f"{start} {body} END")
    else:
        op.execute(
            f"CREATE FUNCTION {name}() RETURNS trigger LANGUAGE plpgsql AS $$ {body} RETURN NULL; END $$"
        )
        op.execute(f"{start} EXECUTE FUNCTION {name}()")


def _ids(row: str) -> str:
    """A table of the row's document ids, in the column `value`."""
    listed = f"replace(trim(trim({row}.subjects) || ' ' || trim({row}.changed)), ' ', ',')"
    if _on_sqlite():
        return f"json_each('[' || {listed} || ']')"
    return f"unnest(CAST('{{' || {listed} || '}}' AS bigint[])) AS ids(value)"


def _index(row: str, also_from: str = "") -> str:
    is_subject = f"replace({row}.subjects, ' ' || value || ' ', '') != {row}.subjects"
    return f"""INSERT INTO history_documents
        SELECT DISTINCT {row}.scope_id, value, {row}.number, {is_subject} FROM {also_from} {_ids(row)}"""


def _unindex() -> str:
    ids = f"SELECT value FROM {_ids('old')}"
    among = f"IN ({ids})" if _on_sqlite() else f"= ANY(ARRAY({ids}))"
    return f"""DELETE FROM history_documents
        WHERE scope_id = old.scope_id AND document_id {among} AND number = old.number"""


def _rolled_openly(row: str) -> str:
    return f"{row}.dice != '' AND NOT {row}.secret"


def _count(row: str, face: int) -> str:
    return f"(length({row}.dice) - length(replace({row}.dice, '{face}', '')))"


def _add_dice() -> str:
    counts = ", ".join(_count("new", face) for face in FACES.values())
    sums = ", ".join(f"{name} = dice_counts.{name} + excluded.{name}" for name in FACES)
    return f"""INSERT INTO dice_counts SELECT new.scope_id, {counts} WHERE {_rolled_openly("new")}
        ON CONFLICT (scope_id) DO UPDATE SET {sums}"""


def _subtract_dice() -> str:
    rest = ", ".join(f"{name} = {name} - {_count('old', face)}" for name, face in FACES.items())
    return f"UPDATE dice_counts SET {rest} WHERE scope_id = old.scope_id AND {_rolled_openly('old')}"
