"""Undo, corrections, secret rolls and the log."""

import json

import pytest


async def test_undo_goes_further_back_each_time_and_marks_the_card(risus):
    pumped = await risus.do(risus.amy, "pump", extra=1, trait="Sword", rolls="1111")
    await risus.do(risus.gm, "trait", who="Ronin", trait="Sword", change="-1")
    await risus.restart()
    assert "Sword 1 → 2" in await risus.do(risus.gm, "undo")
    assert "Sword 2 → 3" in await risus.do(risus.gm, "undo")
    assert risus.now(pumped).startswith("↩ Undone")


async def test_an_older_action_is_undone_unless_a_later_one_is_in_the_way(risus):
    first = await risus.do(risus.amy, "pump", extra=1, trait="Sword", rolls="1111")
    second = await risus.do(risus.bob, "pump", extra=1, trait="Herbs", rolls="11111")
    for change in ("-1", "+1"):
        await risus.do(risus.gm, "trait", who="Ronin", trait="Gossip", change=change)
    await risus.press(risus.gm, "more", on=first)
    assert "In the way: The GM adjusts Ronin" in await risus.press_refused(risus.gm, "undo")
    await risus.press(risus.gm, "more", on=second)
    _, again = await risus.press_twice(risus.gm, "undo")
    assert "already undone" in again
    assert "↩ Undone" in risus.now(second)
    assert (await risus.traits("Luna"))["Herbs"] == 4


async def open_in_log(w, words):
    await w.do(w.gm, "log show")
    await w.pick(w.gm, words)


@pytest.mark.parametrize(
    ("by", "arrival"),
    [("cat", "/char import text:Name: Rat\nTeeth 3"), ("gm", "/risus npc name:Rat traits:Teeth 3")],
    ids=["player", "npc"],
)
async def test_undo_does_not_remove_a_character_who_has_since_rolled(risus, by, arrival):
    w, owner = risus, getattr(risus, by)
    await w.type(owner, arrival)
    await open_in_log(w, "Rat")
    await w.do(owner, "risus roll", who="Rat", trait="Teeth", rolls="111")
    assert "In the way" in await w.press_refused(w.gm, "undo")
    await w.do(w.gm, "undo")
    assert await w.suggest(w.gm, "char export", "who", "Rat")
    await w.press(w.gm, "undo")
    assert not await w.suggest(w.gm, "char export", "who", "Rat")


async def test_a_later_roll_that_changed_the_sheet_is_in_the_way_of_an_adjustment(risus):
    await risus.do(risus.gm, "trait", who="Ronin", trait="Gossip", change="-1")
    await open_in_log(risus, "adjusts Ronin")
    await risus.do(risus.amy, "pump", extra=1, trait="Sword", rolls="1111")
    assert "In the way" in await risus.press_refused(risus.gm, "undo")


async def test_a_later_roll_that_changed_nothing_is_not_in_the_way_of_an_adjustment(risus):
    await risus.do(risus.gm, "trait", who="Ronin", trait="Gossip", change="-1")
    await open_in_log(risus, "adjusts Ronin")
    await risus.do(risus.amy, "risus roll", trait="Sword", rolls="111")
    await risus.press(risus.gm, "undo")
    assert (await risus.traits("Ronin"))["Gossip"] == 4


async def test_answers_to_one_request_do_not_block_each_others_undo(risus):
    await risus.do(risus.gm, "risus ask")
    await risus.press(risus.amy, "roll")
    first = await risus.press(risus.amy, "Sword", rolls="111")
    await risus.press(risus.bob, "roll")
    await risus.press(risus.bob, "Sums", rolls="11")
    assert "Waiting for Ronin" in await risus.more(risus.gm, "undo", on=first)


async def test_a_correction_recomputes_the_consequences_and_undo_takes_back_each_version(risus):
    w = risus
    await w.do(w.gm, "risus npc", name="Rat", traits="Teeth 1")
    attack = await w.do(w.amy, "risus attack", target="Rat", trait="Sword", pump=1, rolls="1116 1")
    assert (await w.sheet("Rat"))["out"]
    fewer = await w.fill(w.gm, await w.more(w.gm, "correct"), dice="－１")
    assert "\n1 1 1 Sword 3" in fewer
    assert "Teeth 0 → 1" in fewer
    assert not (await w.sheet("Rat"))["out"]
    await w.fill(w.gm, await w.more(w.gm, "correct"), dice="+2", others="+1", rolls="66 4")
    assert "\n1 1 1 [6] [6] Sword 3" in w.now(attack)
    assert (await w.traits("Ronin"))["Sword"] == 2
    await w.do(w.gm, "undo")
    assert "\n1 1 1 Sword 3" in w.now(attack)
    await w.more(w.gm, "undo", on=attack)
    assert ((await w.traits("Ronin"))["Sword"], await w.traits("Rat")) == (3, {"Teeth": 1})


async def test_a_correction_from_the_log_edits_the_card(eotw):
    tested = await eotw.do(eotw.amy, "eotw test", stat="empathy", difficulty=2, rolls="166 45")
    await eotw.do(eotw.bob, "roll", dice="1d6", rolls="1")
    await eotw.do(eotw.gm, "log show")
    await eotw.pick(eotw.gm, "Ann")
    await eotw.fill(eotw.gm, await eotw.press(eotw.gm, "correct"), difficulty="1")
    assert "Corrected" in eotw.now(tested)
    assert await eotw.stress("Ann") == (0, 0, 1)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [({}, "change nothing"), ({"dice": "-3"}, "at least 1 die"), ({"dice": "x"}, "whole number")],
)
async def test_a_bad_correction_changes_nothing(risus, fields, cause):
    await risus.do(risus.amy, "risus roll", trait="Sword", rolls="111")
    before = await risus.database()
    assert cause in (await risus.fill(risus.gm, await risus.more(risus.gm, "correct"), **fields)).private
    assert await risus.database() == before


async def test_a_secret_roll_shows_only_its_cost_until_it_is_revealed(risus):
    w = risus
    rolled = await w.do(w.amy, "pump", extra=1, trait="Sword", secret=True, note="poison", rolls="6543")
    assert rolled.result.response.ephemeral
    assert rolled.public == "🔒 Amy rolled in secret.\n▸ Ronin: Sword 3 → 2 (pump)\nMore"
    await w.do(w.gm, "log show")
    await w.fill(w.gm, await w.press(w.gm, "correct"), difficulty="9")
    assert not (await w.do(w.gm, "roll", dice="1d6", secret=True, note="ambush", rolls="6")).public
    assert not (await w.do(w.gm, "undo")).public
    seen = [
        (await w.do(w.bob, command)).everything
        for command in ("log show", "log export", "log dice", "me export")
    ]
    for text in [*seen, w.seen_by(w.bob)]:
        assert not any(secret in text for secret in ("poison", "ambush", "[6]", "6, 5", "Success", "Failure"))
    assert "poison" in (await w.do(w.amy, "log export")).everything
    await w.do(w.amy, "log show")
    revealed, _ = await w.press_twice(w.amy, "reveal")
    assert "Failure" in revealed.public
    assert "poison" in (await w.do(w.bob, "log export")).everything


async def test_a_secret_request_keeps_its_note_and_its_answers_private(eotw):
    asked = await eotw.do(
        eotw.gm, "eotw ask", stat="empathy", who="Ann", note="he lies", secret=True, difficulty=1
    )
    assert asked.result.response.ephemeral
    assert "he lies" in await eotw.press(eotw.amy, "roll")
    assert "Social stress 0 → 1" in (await eotw.press(eotw.amy, "roll", rolls="166 5")).public
    assert not any(secret in eotw.seen_by(eotw.bob) for secret in ("he lies", "Success"))


async def test_the_log_exports_as_markdown_and_json_lines(risus):
    await risus.do(risus.amy, "risus roll", trait="Sword", note="*not bold*", rolls="641")
    files = (await risus.do(risus.bob, "log export")).files
    assert r"> \*not bold\*" in files["log.md"].decode()
    last = json.loads(files["log.jsonl"].splitlines()[-1])
    assert (last["by"], last["dice"], last["text"][1]) == ("Amy", [6, 4, 1], "> *not bold*")
    archive = (await risus.do(risus.gm, "campaign export")).files
    assert set(archive) == {"README.md", "log.md", "log.jsonl"} | {
        f"characters/{name}.{kind}" for name in ("ronin", "luna") for kind in ("json", "txt")
    }


async def test_the_log_pages_and_filters(risus):
    for number in range(9):
        await risus.do(risus.cat, "roll", dice=f"{number}+1")
    assert "Ronin joins" not in await risus.do(risus.gm, "log show")
    assert "Ronin joins" in await risus.press(risus.gm, "older")
    assert "Cat" not in await risus.do(risus.gm, "log show", who="Ronin")


@pytest.mark.parametrize(
    ("faces", "verdict"),
    [("123456" * 5, "Nothing unusual"), ("1" * 30, "That is unusual"), ("11", "too few")],
)
async def test_log_dice_says_whether_the_faces_are_unusual(risus, faces, verdict):
    await risus.do(risus.amy, "risus roll", dice=len(faces), rolls=faces)
    await risus.do(risus.amy, "risus roll", dice=3, secret=True, rolls="111")
    reply = await risus.do(risus.amy, "log dice")
    assert verdict in reply
    assert f"1 × {faces.count('1')} " in reply


async def test_a_correction_does_not_land_on_a_sheet_that_has_moved_on(eotw):
    tested = await eotw.do(eotw.amy, "eotw test", stat="vitality", rolls="166")
    await eotw.do(eotw.gm, "stress", who="Ann", category="physical", amount=6)
    refused = await eotw.fill(eotw.gm, await eotw.more(eotw.gm, "correct", on=tested), minus="+2", rolls="55")
    assert "In the way: 💢 6 Physical stress for Ann" in refused.private


async def test_a_correction_that_costs_the_same_stress_leaves_a_sheet_that_has_moved_on(eotw):
    tested = await eotw.do(eotw.amy, "eotw test", stat="vitality", minus=1, rolls="166 5")
    await eotw.do(eotw.gm, "stress", who="Ann", category="physical", amount=2)
    await eotw.fill(eotw.gm, await eotw.more(eotw.gm, "correct", on=tested), plus="+1", rolls="1")
    assert "Corrected" in eotw.now(tested)
    assert await eotw.stress("Ann") == (3, 0, 0)


async def test_what_happened_at_another_table_does_not_block_undo(risus):
    w, other = risus, risus.guild.create_text_channel("other")
    await w.do(w.amy, "risus reward", name="Arrows", bonus=1, uses=2)
    await w.fill(w.amy, await w.do(w.amy, "char edit"), description="Tall")
    await w.do(w.amy, "pump", extra=1, trait="Sword", item="Arrows", rolls="11111")
    await w.do(w.dan, "campaign start", game="risus", at=other)
    await w.do(w.amy, "char use", name="Ronin", at=other)
    await w.do(w.amy, "risus roll", trait="Sword", item="Arrows", at=other, rolls="1111")
    await w.fill(w.amy, await w.do(w.amy, "char edit", at=other), description="Short")
    for _ in range(2):
        await w.do(w.gm, "undo")
    sheet = await w.sheet("Ronin")
    assert (sheet["description"], sheet["traits"][0]["current"], sheet["items"][0]["uses"]) == ("", 3, 1)


async def test_undo_leaves_neither_two_fights_nor_no_gm(risus):
    for action in ("start", "end", "start"):
        await risus.do(risus.gm, "risus fight", action=action)
    await risus.do(risus.gm, "campaign gm", user=risus.cat)
    await risus.do(risus.gm, "campaign gm", user=risus.gm, remove=True)
    for entry, cause in (("fight is over", "already open"), ("Cat is now", "needs a GM")):
        await risus.do(risus.cat, "log show")
        await risus.pick(risus.cat, entry)
        assert cause in await risus.press_refused(risus.cat, "undo")
