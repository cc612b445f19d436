"""A picker that takes the place of a sheet, or of /campaign show, leads back to it."""

import pytest


@pytest.mark.parametrize(
    ("game", "steps"), [("risus", ["difficulty 2"]), ("risus", []), ("eotw", [])], ids=str
)
async def test_back_from_roll_is_the_sheet(game, steps, risus_or_eotw):
    w = risus_or_eotw
    sheet = await w.do(w.amy, "char show")
    await w.press(w.amy, "roll")
    for step in steps:
        await w.pick(w.amy, step)
    assert (await w.press(w.amy, "back")).private == sheet.private


@pytest.fixture
def risus_or_eotw(request, game):
    return request.getfixturevalue(game)


async def test_back_is_to_the_latest_of_the_two_cards(eotw):
    w = eotw
    await w.do(w.gm, "adjust", changes="Ann physical +3")
    await w.do(w.gm, "eotw scene")
    await w.do(w.amy, "campaign show")
    sheet = await w.press(w.amy, "my-sheet")
    await w.press(w.amy, "check-wounds")
    assert (await w.press(w.amy, "back")).private == sheet.private


@pytest.mark.parametrize("shortcut", ["button-pass-days", "button-treat"])
async def test_back_from_a_gms_shortcut_is_the_overview(eotw, shortcut):
    w = eotw
    overview = await w.do(w.gm, "campaign show")
    await w.pick(w.gm, w.words(shortcut))
    assert (await w.press(w.gm, "back")).private == overview.private


async def test_a_picker_that_replaced_nothing_has_no_back(risus):
    w = risus
    await w.do(w.amy, "char show")
    await w.do(w.amy, "risus roll")
    assert "Back" not in await w.pick(w.amy, "difficulty 2")
