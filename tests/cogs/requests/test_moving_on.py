"""A typed roll answers the newest request that fits, unless play has moved on."""

import pytest


async def test_a_typed_roll_answers_the_newest_and_leaves_the_older_behind(play):
    older, newer = await play.ask("who:Ann note:the gate"), await play.ask("who:Ann note:the wall")
    assert "the wall" in await play.roll()
    assert "the gate" not in await play.roll()
    assert (play.waits(older), play.waits(newer)) == (True, False)


async def test_requests_can_be_answered_in_the_order_asked(play):
    older, newer = await play.ask(), await play.ask()
    await play.answer_by_button(older)
    await play.roll()
    assert (play.waits(older), play.waits(newer)) == (False, False)


@pytest.mark.parametrize("undone", [False, True])
@pytest.mark.parametrize("what", ["roll", "fight begins", "fight ends", "session begins", "session ends"])
async def test_play_moves_on_until_that_is_undone(play, what, undone):
    w = play.w
    before, after = {
        "roll": (None, None),
        "fight begins": (None, play.start_fight),
        "fight ends": (play.start_fight, f"/{play.game} fight action:end"),
        "session begins": (None, "/session start"),
        "session ends": ("/session start", "/session end"),
    }[what]
    if before:
        await w.type(w.gm, before)
    asked = await play.ask()
    await (w.type(w.gm, after) if after else play.roll_for_something_else())
    if undone:
        await w.do(w.gm, "undo")
    await play.roll()
    assert play.waits(asked) != undone


async def test_the_button_works_when_play_has_moved_on(play):
    asked = await play.ask("who:Ann note:the gate")
    await play.roll_for_something_else()
    assert "the gate" in await play.answer_by_button(asked)
    assert "Passed: Ann" in play.w.now(asked)


async def test_someone_elses_roll_moves_nothing_on(play):
    asked = await play.ask()
    await play.roll(play.w.bob)
    await play.roll()
    assert not play.waits(asked)


async def test_undoing_the_first_of_two_rolls_leaves_play_moved_on(play):
    w, asked = play.w, await play.ask()
    first = await play.roll_for_something_else()
    await play.roll_for_something_else()
    await w.press(w.gm, "undo", on=await w.press(w.gm, "more", on=first))
    await play.roll()
    assert play.waits(asked)
