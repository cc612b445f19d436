"""Release 0.1.0 listed nobody in its fights. They are listed once, in the documents and in history."""

import json
import sqlite3
from contextlib import closing

import pytest

from tests.cogs.fights.test_fight_lineups import board
from tests.support.formats import RELEASED
from tests.support.releases import open_released

FIRST_RELEASE = sorted(RELEASED.glob("0.1.0*.sql"))


def rows(path, query):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute(query).fetchall()


def assert_everyone_seated_is_listed(documents):
    def of(suffix):
        return {key: body for key, (kind, body) in documents.items() if kind.endswith(suffix)}

    fights = dict(of(".fight").keys())  # By table.
    seated = [key for key, seat in of(".seat").items() if seat["place"] == "seated"]
    listed = [(each["fight"], each["character"]) for each in of("participant").values()]
    assert sorted(listed) == sorted((fights[scope], id) for scope, id in seated if scope in fights)
    assert all(turn["fight"] == fights[scope] for (scope, _), turn in of("acted").items())
    assert all(attack["round"] for attack in of("risus.attack").values())


@pytest.mark.parametrize("dump", FIRST_RELEASE, ids=lambda dump: dump.stem)
async def test_everyone_seated_is_listed_now_and_before_each_past_action(world, dump, tmp_path):
    await open_released(world, dump, path := tmp_path / "released.db")
    stored = rows(path, "SELECT scope_id, id, kind, body FROM documents")
    documents = {(scope, id): (kind, json.loads(body)) for scope, id, kind, body in stored}
    assert any(kind == "participant" for kind, _ in documents.values())
    assert_everyone_seated_is_listed(documents)
    for changed, changes in rows(path, "SELECT changed, changes FROM history ORDER BY number DESC"):
        assert changed.split() == [str(change["id"]) for change in json.loads(changes)]
        for change in json.loads(changes):
            _, now = documents.pop((change["scope"], change["id"]), (None, None))
            if change["kind"] in ("participant", "acted", "risus.attack"):
                assert now == json.loads(change["after"] or "null")
            if change["before"]:
                documents[change["scope"], change["id"]] = change["kind"], json.loads(change["before"])
        assert_everyone_seated_is_listed(documents)


async def test_undo_brings_back_a_fight_that_ended_before_the_upgrade(world, tmp_path):
    """The dump is given one more action, which ends its fight as that release did."""
    w, dump = world, tmp_path / "ended.sql"
    dump.write_text(
        (RELEASED / "0.1.0.sql").read_text(encoding="utf-8")
        + """
        CREATE TEMP VIEW ended AS SELECT * FROM documents
            WHERE kind IN ('risus.fight', 'risus.attack', 'acted')
            AND scope_id = (SELECT scope_id FROM documents WHERE kind = 'risus.fight');
        INSERT INTO history (id, scope_id, actor_id, state, card, subjects, changed, dice, kind, version,
                event, changes)
            SELECT 7, scope_id, 0, 'standing', 'action 7', '  ', ' ' || group_concat(id, ' ') || ' ', '',
                'deed', 1, '{"text": {"key": "deed-fight-ended", "args": {}}}',
                json_group_array(json_object('scope', scope_id, 'id', id, 'kind', kind, 'version', 1,
                    'owner', owner_id, 'link', link_id, 'undo', 'strict', 'before', body, 'after', NULL))
            FROM ended;
        DELETE FROM documents WHERE id IN (SELECT id FROM ended);
        """,
        encoding="utf-8",
    )
    await open_released(w, dump, tmp_path / "released.db")
    await w.refused(w.gm, "risus fight")
    await w.do(w.gm, "undo")
    restored = await board(w)
    assert "☑️ Ronin" in restored
    assert "⬜ 露娜" in restored
