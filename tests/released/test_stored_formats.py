"""Whatever a release has stored stays readable: each field of each kind, and each message in history."""

import json
import sqlite3
from collections import Counter
from contextlib import closing

import pytest

from bot.i18n import LANGUAGES
from bot.storage.documents import KINDS
from bot.storage.history import CHANGES
from tests.support import formats
from tests.support.formats import ADD_THESE, RELEASED, Field, Message, lines, losses, pinned, present_fields
from tests.support.releases import DUMPS, open_released, rows_of
from tests.test_locales import MESSAGES, arguments

COMPLETE = RELEASED / "0.1.0-complete.sql"
OR_UPGRADE = (
    "or append a function to the kind's `upgrades` that rewrites the old JSON, and pin the new version. "
    "Never edit a release's pins."
)

every_dump = pytest.mark.parametrize("dump", DUMPS, ids=lambda dump: dump.stem)


def present_by_path():
    return {field.path: field for field in present_fields()}


# The code against the pins


def test_no_pinned_kind_or_version_is_gone():
    versions = (pin.path.partition("@") for pin in pinned(Field) if "@" in pin.path and not pin.parent)
    gone = sorted(
        f"{name}@{version}"
        for name, _, version in versions
        if name not in KINDS or KINDS[name].version < int(version)
    )
    assert not gone, f"Databases hold {gone}. Keep each name in @document(...), and all of its `upgrades`."


def test_every_pinned_field_still_reads():
    present = present_by_path()

    def still_reads(pin):
        now = present.get(pin.path)
        return now and set(pin.types) <= set(now.types) and (now.has_default or not pin.has_default)

    # An earlier version goes through its `upgrades`, which the released databases try below.
    broken = [pin for pin in pinned(Field) if pin.root in present and not still_reads(pin)]
    assert not broken, (
        "Stored games hold these fields, which are gone or have lost a type, a value or a default. "
        f"Keep each as it is spelled here, {OR_UPGRADE}{lines(broken)}"
    )


def test_a_field_added_to_a_stored_object_has_a_default():
    files, required = formats.pin_files(), set()
    # Each file in turn, so that pinning the new field does not hide the rows that were written without it.
    for count in range(1, len(files) + 1):
        known = pinned(Field, files[:count])
        paths, objects = {pin.path for pin in known}, {pin.path for pin in known if "object" in pin.types}
        added = (field for field in present_fields() if field.parent in objects and field.path not in paths)
        required.update(field for field in added if not field.has_default)
    assert not required, f"Stored rows lack these fields. Give each a default, {OR_UPGRADE}{lines(required)}"


def test_every_field_is_pinned():
    unpinned = present_fields() - pinned(Field)
    assert not unpinned, (
        f"These are new. If one is a rename, see the other failures first. {ADD_THESE}{lines(unpinned)}"
    )


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_pinned_message_is_there_and_needs_no_new_argument(language):
    gone = [pin for pin in pinned(Message) if pin.key not in MESSAGES[language]]
    assert not gone, (
        f"History holds these messages, and bot/locales/{language} has lost them. "
        f"Keep each under its key, even if no code says it any more. Its words may change.{lines(gone)}"
    )
    lacking = [
        f"{pin.key} needs ${name}"
        for pin in pinned(Message)
        for name in arguments(language, pin.key) - set(pin.arguments)
    ]
    assert not lacking, (
        f"Stored rows lack these arguments of bot/locales/{language}. "
        f"Keep the message to its pinned arguments, and give the new wording a new key.{lines(lacking)}"
    )


# The released databases


def test_the_complete_database_holds_all_that_its_release_pinned():
    own = [RELEASED / "0.1.0.pins"]
    documents, history = rows_of(COMPLETE, "documents"), rows_of(COMPLETE, "history")
    kinds = {f"{row['kind']}@{row['version']}" for row in documents + history}
    assert kinds == {pin.root for pin in pinned(Field, own)} - formats.SHAPES.keys()
    assert formats.messages_in(row["event"] for row in history) == pinned(Message, own)


def stored_bodies(dump):
    """The kind, version and JSON of each document, each event, and each side of each change."""
    for row in rows_of(dump, "documents"):
        yield row["kind"], row["version"], row["body"]
    for row in rows_of(dump, "history"):
        yield row["kind"], row["version"], row["event"]
        for change in json.loads(row["changes"]):
            sides = filter(None, (change["before"], change["after"]))
            yield from ((change["kind"], change["version"], side) for side in sides)


@pytest.mark.parametrize("pins", formats.pin_files()[:-1], ids=lambda pins: pins.stem)
def test_each_releases_databases_hold_every_kind_that_it_added(pins):
    dumps = (dump for dump in DUMPS if dump.stem.partition("-")[0] == pins.stem)
    held = {f"{kind}@{version}" for dump in dumps for kind, version, _ in stored_bodies(dump)}
    added = {pin.root for pin in pinned(Field, [pins]) if not pin.parent} - formats.SHAPES.keys()
    assert not added - held, "Store these in tools/release/evening.py, and run: make release"


@every_dump
def test_reading_and_rewriting_a_released_row_loses_nothing(dump):
    lost = set()
    for name, version, body in stored_bodies(dump):
        kind, upgraded = KINDS[name], json.loads(body)
        for upgrade in kind.upgrades[version - 1 :]:  # What an upgrade drops is dropped on purpose.
            upgraded = upgrade(upgraded)
        rewritten = kind.encode(kind.decode(body, version))
        lost.update(losses(upgraded, json.loads(rewritten), f"{name}@{version}"))
    for row in rows_of(dump, "history"):
        rewritten = CHANGES.dump_json(CHANGES.validate_json(row["changes"]))
        lost.update(losses(json.loads(row["changes"]), json.loads(rewritten), "changes"))
    assert not lost, f"Reading {dump.name} loses these. Keep their spelling, {OR_UPGRADE}{lines(lost)}"


@pytest.mark.slow
@every_dump
async def test_every_released_action_is_exported_in_both_languages(world, dump, tmp_path):
    w = world
    await open_released(w, dump, tmp_path / "released.db")
    is_open = {row["id"]: bool(row["open_channel_id"]) for row in rows_of(dump, "campaigns")}
    actions = rows_of(dump, "history")
    at_tables = {str(row["id"]) for row in actions if is_open.get(row["scope_id"])}
    personal = {str(row["id"]) for row in actions if row["scope_id"] not in is_open}

    async def exported_by_gm(command):
        files = [(await w.do(w.gm, command, at=table)).files for table in (w.channel, w.train)]
        logs = [data for each in files for name, data in each.items() if name.endswith(".jsonl")]
        return {json.loads(line)["id"] for log in logs for line in log.splitlines()}

    async def exported_by_players():
        files = [(await w.do(player, "me export")).files for player in (w.amy, w.bob, w.cat, w.dan)]
        return {action["id"] for each in files for action in json.loads(each["my-data.json"])["actions"]}

    for language in LANGUAGES:
        for person in (w.gm, w.amy, w.bob, w.cat, w.dan):
            await w.do(person, "me language", language=language)
        assert await exported_by_gm("log export") == at_tables
        assert await exported_by_gm("campaign export") == at_tables
        assert await exported_by_players() >= personal


@pytest.mark.slow
async def test_all_that_waited_in_the_complete_database_plays_on(world, tmp_path):
    w, path, refusals = world, tmp_path / "released.db", []
    old_messages = (await open_released(w, COMPLETE, path))["messages"]
    w.watch_refusals(refusals.append)
    w.dice.otherwise = 1

    async def press_old(actor, verb):
        """The first button with that verb, on the newest of the release's cards that has one."""
        table, custom_id = next(
            (getattr(w, message["channel"]), control["custom_id"])
            for message in reversed(old_messages)
            for row in message["components"]
            for control in row["components"]
            if control["custom_id"].startswith(f"{verb}:")
        )
        stand_in = (await w.do(actor, "roll", dice="1", at=table)).messages[0]
        await w.press_id(actor, stand_in, custom_id)
        assert not refusals, verb

    def documents():
        with closing(sqlite3.connect(path)) as connection:
            return Counter(kind for (kind,) in connection.execute("SELECT kind FROM documents"))

    async def settles(kind, actor, verb):
        before = documents()[kind]
        await press_old(actor, verb)
        assert documents()[kind] == before - 1, verb

    assert await w.traits("Ronin") == {"Sword": 4, "Running": 3, "Gossip": 3}
    await settles("risus.placing", w.amy, "risus.place")
    await settles("risus.placing", w.gm, "risus.place.skip")
    await settles("risus.team", w.bob, "risus.team.roll")
    await settles("risus.attack", w.amy, "risus.pick.defend")
    await settles("risus.picker", w.bob, "risus.pick.check")
    await press_old(w.bob, "risus.answer")
    await press_old(w.gm, "admit")
    await press_old(w.gm, "risus.next")
    await settles("risus.fight", w.gm, "risus.end")

    # Values and tracks are stored by position, which no pin can hold.
    ann, ben = [await w.sheet(name, at=w.train) for name in ("Ann", "Ben")]
    values = {"dexterity": 4, "vitality": 2, "logic": 3, "willpower": 3, "charisma": 2, "empathy": 2}
    assert ann["characteristics"] == values
    assert ben["stress"] == {"physical": 0, "mental": 0, "social": 1}
    await press_old(w.gm, "eotw.next")
    await settles("eotw.stumbled", w.gm, "eotw.stumble")
    await settles("eotw.conversion", w.gm, "eotw.convert.confirm")  # In a fight, only a GM may.
    await settles("eotw.help", w.amy, "eotw.help.roll")
    await settles("eotw.asked", w.gm, "ask.skip")
    await settles("eotw.shift", w.amy, "eotw.shift")
    await settles("eotw.owed", w.amy, "eotw.owed")
    await press_old(w.bob, "eotw.recover")
    await press_old(w.cat, "eotw.cling")
    await press_old(w.amy, "eotw.ballot.mark")
    await settles("eotw.vote", w.gm, "eotw.vote.close")
    await settles("eotw.fight", w.gm, "eotw.end")

    # So is the question that a draft has reached.
    for player, answer in ((w.cat, "Purring 3"), (w.dan, "+Calm, -Vague")):
        await w.dm(player, answer)
        await w.dm(player, "done")
    assert await w.traits("Tabby") == {"Claws": 4, "Purring": 3}
    features = (await w.sheet("Dana", at=w.train))["features"]
    assert {each["name"] for each in features if each["category"] == "mental"} == {"Calm", "Vague"}
