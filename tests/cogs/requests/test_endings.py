"""Whom a request asks, what a GM can change about it, and how it ends."""

import pytest


async def test_a_fourth_closes_the_oldest_until_it_is_undone(play):
    w = play.w
    oldest, *others = [await play.ask(f"who:Ann note:door {n}") for n in range(4)]
    assert "door 0\n⌛ Went unanswered: Ann" in w.now(oldest)
    assert all(map(play.waits, others))
    await w.do(w.gm, "undo")
    assert "door 0\n⏳ Waiting for Ann" in w.seen_by(w.cat)


async def test_it_closes_only_for_the_character_who_has_four(play):
    both = await play.ask("")
    for _ in range(3):
        await play.ask()
    assert "Waiting for Ben" in play.w.now(both)
    assert "Passed: Ben\n⌛ Went unanswered: Ann" in await play.roll(play.w.bob)


async def test_no_card_waits_for_someone_who_has_left(play):
    w = play.w
    for _ in range(5):
        await play.ask()
    await w.do(w.amy, "char leave")
    assert "Waiting for" not in w.seen_by(w.cat)


async def test_an_open_picker_outlasts_newer_requests(play):
    asked = await play.ask()
    picker = await play.w.press(play.w.amy, "roll", on=asked)
    for _ in range(4):
        await play.ask()
    await play.finish_picker(picker)
    assert "Passed: Ann" in play.w.now(asked)


async def test_a_team_outlasts_newer_requests_and_follows_a_correction(risus):
    w = risus
    asked = await w.do(w.gm, "risus ask", difficulty=3)
    team = await w.do(w.amy, "team", trait="Sword")
    for _ in range(4):
        await w.do(w.gm, "risus ask")
    await w.fill(w.gm, await w.press(w.gm, "correct", on=asked), difficulty="1")
    assert "Teamwork · difficulty 1" in w.now(team)
    assert "Success" in await w.press(w.amy, "roll", on=team, rolls="411")


async def test_a_call_for_help_outlasts_newer_requests_and_follows_a_correction(eotw):
    w = eotw
    asked = await w.do(w.gm, "eotw ask", stat="willpower", difficulty=2, who="Ann")
    await w.press(w.amy, "roll")
    call = await w.press(w.amy, "ask-for-help")
    for _ in range(4):
        await w.do(w.gm, "eotw ask", stat="logic", who="Ann")
    await w.fill(w.gm, await w.press(w.gm, "correct", on=asked), difficulty="0")
    await w.press(w.amy, "roll", on=call, rolls="1166")
    assert "difficulty 0" in w.now(asked)
    assert "Passed: Ann" in w.now(asked)


@pytest.mark.parametrize("undone", [False, True])
async def test_a_correction_reaches_an_open_picker_and_so_does_its_undo(play, undone):
    w, asked = play.w, await play.ask()
    picker = await w.press(w.amy, "roll", on=asked)
    assert "Corrected for Ann" in await w.fill(w.gm, await w.press(w.gm, "correct"), difficulty="4")
    if undone:
        await w.do(w.gm, "undo")
    await play.finish_picker(picker, "1122" if play.game == "eotw" and not undone else "")
    assert ("difficulty 4" in w.now(asked), "Failed: Ann" in w.now(asked)) == (not undone, not undone)


@pytest.mark.parametrize("typed", ["-1", "9999", "hard"])
async def test_a_correction_needs_a_real_difficulty(play, typed):
    w, asked = play.w, await play.ask()
    before = w.now(asked)
    refused = await w.fill(w.gm, await w.press(w.gm, "correct"), difficulty=typed)
    assert refused.private
    assert w.now(asked) == before


async def test_only_the_characters_being_played_are_asked(play):
    w = play.w
    await w.do(w.amy, "char import", text=f"Name: Zoe\n{play.sheet}")
    assert "Waiting for Ben, Zoe" in await play.ask("")
    assert "Waiting for Ben, Zoe" in await play.ask("who:all")
    assert "Waiting for Ann" in await play.ask("who:Ann")


async def test_skip_takes_several(play):
    w = play.w
    await w.do(w.cat, "char import", text=f"Name: Cy\n{play.sheet}")
    asked = await play.ask("")
    await w.press(w.gm, "skip")
    await w.pick(w.gm, "Ben", "Cy")
    assert w.now(asked).count("Waiting for Ann\n") == 1
    assert "Passed: Ann\n⏭️ Skipped: Ben, Cy" in await play.roll()


@pytest.mark.parametrize("ending", ["roll", "skip", "leave"])
async def test_the_outcome_is_a_new_message(play, ending):
    w, asked = play.w, await play.ask("")
    await play.roll()
    if ending == "roll":
        await play.roll(w.bob)
    else:
        await (w.press(w.gm, "skip") if ending == "skip" else w.do(w.bob, "char leave"))
    assert not w.now(asked)
    told = {"roll": "Passed: Ann, Ben", "skip": "Skipped: Ben", "leave": "Went unanswered: Ben"}[ending]
    assert w.seen_by(w.cat).endswith(told)


async def test_a_result_says_that_it_answers_and_still_does_when_corrected(play):
    w = play.w
    await play.ask()
    answer = await play.roll()
    assert "Answers the GM's request" in answer
    form = await w.press(w.gm, "correct", on=await w.press(w.gm, "more", on=answer))
    await w.fill(w.gm, form, difficulty="1", rolls="6" if play.game == "eotw" else "")
    assert "Answers the GM's request" in w.now(answer)
    assert "Answers" not in await play.roll()
