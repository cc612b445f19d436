"""Advance, on a session's closing card, and a new feature that is recorded twice."""


async def after_a_session(w):
    await w.do(w.gm, "session start")
    await w.do(w.amy, "eotw test", stat="logic", rolls="11111")
    await w.do(w.gm, "session end")
    return await w.press(w.bob, "advance")


async def features(w, who):
    return [each["name"] for each in (await w.sheet(who))["features"]]


async def test_players_enter_each_choice_and_the_gm_confirms_it(eotw):
    w = eotw
    assert "Advancement: Ann" in (await after_a_session(w)).public
    await w.press_refused(w.cat, "new-feature")
    assert "Fast (one Physical value +1)" in await w.pick(w.bob, "Fast")
    assert "other kind" in await w.fill(w.amy, await w.press(w.amy, "new-feature"), negative="lore")
    assert "Advancement: Ben" in await w.fill(w.amy, await w.press(w.amy, "new-feature"), negative="－Rash")
    await w.restart()
    await w.press_refused(w.amy, "confirm")
    await w.press_twice(w.gm, "confirm")
    assert w.find(w.amy, "Social: Rash")
    await w.press(w.amy, "Vitality 2 → 3")
    await w.press(w.amy, "Social")
    assert await features(w, "Ann") == ["Fast", "Tires", "Lore", "Rash"]
    assert (await w.sheet("Ann"))["characteristics"]["vitality"] == 3

    await w.press(w.amy, "advance")
    assert w.seen_by(w.amy).count("Advancement: Ben") == 1
    assert "Ben does not advance" in await w.press(w.gm, "skip")
    assert "is done" in await w.press_refused(w.amy, "advance")
    await w.do(w.gm, "undo")
    await w.do(w.gm, "eotw advance", who="Ben", positive="Calm", negative="Loud")
    assert "Advancement: Ben" not in w.seen_by(w.amy)
    assert "Advancement: Ann" in await after_a_session(w)


async def test_advance_leaves_out_whoever_has_advanced_and_the_command_asks_first(eotw):
    w = eotw
    await w.do(w.gm, "session start")
    assert "Ann advances" in await w.do(w.gm, "eotw advance", who="Ann", positive="Fast", negative="Tires")
    await w.do(w.gm, "session end")
    card = await w.press(w.bob, "advance")
    assert "Advancement: Ben" in card.public
    assert "Already advanced: Ann" in card.public
    await w.fill(w.amy, await w.press(w.amy, "new-feature"), positive="Calm", negative="Loud")
    await w.press(w.gm, "confirm")
    assert "is done" in await w.press_refused(w.amy, "advance")
    again = await w.do(w.gm, "eotw advance", who="Ben", positive="Kind", negative="Shy")
    assert "Advance a second time?" in again.public
    assert "Kind is new" not in w.seen_by(w.bob)
    assert "Ben advances: ＋Kind, －Shy" in await w.press(w.gm, "confirm")


async def test_a_near_feature_is_asked_about_before_anything_is_gained(eotw):
    w = eotw
    await w.do(w.gm, "session start")
    asked = await w.do(w.gm, "eotw advance", who="Ann", positive="Fast runner", negative="Tires")
    assert "Is Fast runner new, or do you mean Fast?" in asked.public
    assert "yours to settle" not in w.seen_by(w.amy)
    await w.pick(w.gm, "Fast")
    await w.do(w.gm, "session end")
    await w.press(w.bob, "advance")
    assert "Ann advances: ＋Fast, －Tires" in await w.press(w.gm, "confirm")
    assert "Advance a second time?" not in w.seen_by(w.amy)


async def test_advance_names_whoever_came_and_left(eotw):
    w = eotw
    assert "anonymous vote" in (await w.do(w.cat, "char import", text="Name: Cleo\n223324")).public
    await w.do(w.gm, "session start")
    await w.do(w.amy, "eotw test", stat="logic", rolls="11111")
    await w.do(w.amy, "char leave")
    await w.do(w.gm, "session end")
    card = await w.press(w.bob, "advance")
    assert "Not included, having left the table: Ann." in card.public
    assert "Advancement: Ben" in card.public


async def test_a_choice_that_changed_under_the_gms_thumb_is_not_confirmed(eotw):
    w = eotw
    await after_a_session(w)
    await w.pick(w.amy, "Fast")
    await w.pick(w.bob, "Tires")
    card, confirm = w.find(w.gm, "confirm")
    await w.pick(w.amy, "Lore")
    assert "just changed" in (await w.press_id(w.gm, card, confirm["custom_id"])).private
    assert "Ann advances: ＋Lore, －Tires" in await w.press(w.gm, "confirm")


async def test_a_new_feature_recorded_twice_is_gained_and_then_moves_a_value(eotw):
    w = eotw
    await w.do(w.gm, "eotw advance", who="Ben", positive="Calm", negative="Loud")
    await w.do(w.gm, "eotw advance", who="Ben", positive="calm", negative="Rash")
    assert "other kind" in await w.refused(w.gm, "eotw advance", who="Ben", positive="Loud", negative="Shy")
    assert w.seen_by(w.bob).lower().count("calm is new") == 1
    for label in ("Mental: Calm", "Logic 2 → 3", "Social: Loud", "Social"):
        await w.press(w.bob, label)
    assert await features(w, "Ben") == ["Calm", "Loud", "Rash"]
    assert "yours to settle" not in w.seen_by(w.bob)


async def test_a_feature_that_the_gm_adds_meanwhile_is_asked_about_no_more(eotw):
    w = eotw
    await w.do(w.gm, "eotw advance", who="Ben", positive="Calm", negative="Loud")
    card, outdated = w.find(w.bob, "Mental: Calm")
    await w.do(w.gm, "eotw feature", who="Ben", name="Calm", category="mental", kind="positive")
    assert "Calm is new" not in w.seen_by(w.bob)
    assert "has Calm already" in await w.press_id(w.bob, card, outdated["custom_id"])
    await w.press(w.bob, "Social")
    assert await features(w, "Ben") == ["Calm", "Loud"]


async def test_a_mistyped_feature_is_asked_about(eotw):
    w = eotw
    await w.do(w.gm, "eotw feature", who="Ann", name="Easily distracted", category="mental", kind="negative")
    asked = await w.do(w.gm, "eotw advance", who="Ann", positive="Calm", negative="easily distraced")
    assert "Is easily distraced new, or do you mean Easily distracted?" in asked.public
