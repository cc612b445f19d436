"""Every question that has Confirm has Cancel."""

import pytest

from tests.support.replies import controls_of


async def ask(w, steps):
    for step in steps:
        if step.startswith("/"):
            asked = await w.type(w.gm, step)
        elif step.startswith("#"):
            asked = await w.fill(w.gm, asked, text=step)
        else:
            asked = await w.press(w.gm, step)
    return asked


async def require_cancel_works(w, asked):
    (message,) = asked.messages
    assert [control["label"] for control in controls_of(message)] == ["Confirm", "Cancel"]
    await w.press_refused(w.gm, "cancel", on=asked)
    assert w.now(asked).strip() == "Canceled. Nothing has changed."


@pytest.mark.parametrize(
    "steps",
    [
        ["/me forget"],
        ["/campaign end"],
        ["/char import text:Name: Newt\nRowing 4", "/char delete name:Newt"],
        ["/cast", "edit", "# Den\nRat: Bite 2", "/cast encounter:Den", "cast-delete"],
        ["/risus attack who:Ronin target:Luna trait:Sword", "/risus fight action:end"],
    ],
)
async def test_cancel_takes_the_question_away_and_changes_nothing(risus, steps):
    await require_cancel_works(risus, await ask(risus, steps))


@pytest.mark.parametrize("steps", [["/eotw vote", "close-vote"], ["/eotw vote", "decline", "Ann"]])
async def test_so_it_does_in_a_vote(eotw, steps):
    await require_cancel_works(eotw, await ask(eotw, steps))


async def test_cancel_works_in_a_dm(risus):
    asked = await risus.do(risus.amy.user, "me forget")
    await risus.press(risus.amy.user, "cancel")
    assert risus.now(asked).strip() == "Canceled. Nothing has changed."
