"""A sheet and /campaign show offer what applies now, and only that."""

from tests.support.replies import controls_of


def offered(reply):
    """The labels of its buttons, and of the options in its menus."""
    controls = [control for message in reply.messages for control in controls_of(message)]
    return {each["label"] for control in controls for each in control.get("options", [control])}


async def home(w, reader=None):
    return offered(await w.do(reader or w.gm, "campaign show"))


async def test_each_reader_is_offered_only_what_they_may_do(risus):
    assert await home(risus, risus.amy) == {"My sheet", "House rules"}
    assert await home(risus, risus.cat) == {"Join", "House rules"}
    assert {"Ask for a roll", "Adjust sheets", "Open the cast", "Start a session", "Join"} <= await home(
        risus
    )
    assert not offered(await risus.do(risus.amy, "char show", who="Luna"))
    assert "Helpers succeed on 5+" in await risus.pick(risus.gm, "House rules")


async def test_the_buttons_follow_the_state_of_play(risus):
    w = risus
    assert not {"End the session", "Let the party rest", "Give a reward"} & await home(w)
    assert not {"Attack", "Heal"} & offered(await w.do(w.amy, "char show"))
    await w.do(w.gm, "session start")
    await w.do(w.gm, "risus npc", name="Thug", traits="Club 2")
    await w.do(w.bob, "pump", trait="Herbs", extra=1, rolls="11111")
    assert {"Attack", "Heal"} <= offered(await w.do(w.amy, "char show"))
    assert {"End the session", "Let the party rest", "Give a reward"} <= await home(w)
    await w.press(w.gm, "start-fight")
    assert not {"Start a session", "Start a fight", "Let the party rest"} & await home(w)


async def test_a_sheet_away_from_its_table_offers_no_roll(risus):
    await risus.do(risus.amy, "char leave")
    for reader in (risus.amy, risus.amy.user):
        buttons = offered(await risus.do(reader, "char show", who="Ronin"))
        assert "Edit" in buttons
        assert "Roll" not in buttons


async def test_a_gm_opens_an_npcs_sheet_and_rolls_for_it(risus):
    await risus.do(risus.gm, "risus npc", name="Thug", traits="Club 2", count=3)
    assert "Thug ×3 · NPC · Club 2" in await risus.do(risus.gm, "campaign show")
    assert "Club" not in await risus.do(risus.amy, "campaign show")
    await risus.pick(risus.gm, "Open a sheet")
    await risus.press(risus.gm, "Thug 2")
    await risus.press(risus.gm, "roll")
    assert "Thug 2" in (await risus.press(risus.gm, "Club", rolls="66")).public


async def test_all_that_waits_can_be_opened_with_the_readers_own_first(risus):
    for difficulty, who in ((1, "Luna"), (2, "Luna"), (3, "Ronin")):
        await risus.do(risus.gm, "risus ask", difficulty=difficulty, who=who)
    assert "1. 🎲 Make a check · difficulty 3" in await home(risus, risus.amy)
    assert "Waiting for Luna" in (await risus.pick(risus.amy, "difficulty 2")).private


async def test_the_picker_asks_as_the_command_does_and_only_once(eotw):
    w = eotw
    typed = await w.do(w.gm, "eotw ask", stat="logic", difficulty=2, who="Ben", note="Hush", secret=True)
    await w.do(w.gm, "undo")
    await w.do(w.gm, "campaign show")
    await w.press(w.gm, "ask-roll")
    await w.pick(w.gm, "Ben")
    await w.pick(w.gm, "difficulty 2")
    await w.press(w.gm, "make-secret")
    await w.fill(w.gm, await w.press(w.gm, "add-note"), note="Hush")
    await w.restart()
    pressed, _ = await w.press_twice(w.gm, "Logic")
    assert (pressed.public, pressed.pinged) == (typed.public, {w.bob.id})
    assert "Hush" not in w.seen_by(w.amy)


async def test_treating_from_the_menu_keeps_the_care_already_given(eotw):
    w = eotw
    await w.do(w.gm, "trauma treat", who="Ben", plus=2)
    await w.do(w.gm, "trauma add", who="Ben", category="social", severity=1, name="Shame", private=True)
    await w.do(w.gm, "campaign show")
    assert "Shame" not in await w.pick(w.gm, "Treat traumas")
    await w.press(w.gm, "Ben")
    assert [each["treatment"]["plus"] for each in (await w.stored_sheets())[1]["traumas"]] == [2, 0]
    assert "Treat traumas" not in await home(w)


async def test_wounds_can_be_checked_after_an_encounter_that_was_no_fight(eotw):
    w = eotw
    await w.do(w.gm, "stress", who="Ann", category="mental", amount=2)
    assert "Check wounds" not in offered(await w.do(w.amy, "char show"))
    await w.do(w.gm, "campaign show")
    await w.pick(w.gm, "End the encounter")
    assert "Check wounds" in offered(await w.do(w.amy, "char show"))


async def test_the_menu_gives_nobody_a_gms_powers(eotw):
    await eotw.do(eotw.gm, "campaign gm", user=eotw.amy)
    await eotw.do(eotw.amy, "campaign show")
    await eotw.do(eotw.gm, "campaign gm", user=eotw.amy, remove=True)
    assert eotw.words("gm-only") in await eotw.pick(eotw.amy, "Let days pass")
