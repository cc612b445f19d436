"""A table whose only GM uses /me forget."""

import pytest


async def forget(w, actor):
    await w.refused(actor, "me forget")
    return await w.press(actor, "confirm")


def shows_vacancy(w):
    return w.words("no-gm-title") in w.seen_by(w.cat)


async def test_the_warning_names_each_running_campaign_that_has_no_other_gm(risus):
    w = risus
    channels = {name: w.guild.create_text_channel(name) for name in ("Alone", "Shared", "Ended")}
    for name, channel in channels.items():
        await w.do(w.gm, "campaign start", game="eotw", name=name, at=channel)
    await w.do(w.gm, "campaign gm", user=w.cat, at=channels["Shared"])
    await w.do(w.gm, "campaign end", at=channels["Ended"])
    await w.press(w.gm, "confirm")
    warning = await w.refused(w.gm.user, "me forget")
    assert "You are the only GM of The Fort, Alone. " in warning
    assert "This cannot be undone" in warning
    assert "only GM" not in await w.refused(w.cat, "me forget")
    assert "only GM" not in await w.refused(w.amy, "me forget")


async def test_a_long_list_of_campaigns_is_cut_short(world):
    for number in range(12):
        channel = world.guild.create_text_channel(f"table-{number}")
        await world.do(world.gm, "campaign start", game="risus", at=channel)
    assert "and 2 more. " in await world.refused(world.gm, "me forget")


@pytest.mark.parametrize("in_dm", [False, True])
async def test_a_seated_player_takes_over_and_runs_the_table(risus, in_dm):
    w = risus
    await w.do(w.bob, "pump", extra=1, trait="Herbs", rolls="11111")
    await forget(w, w.gm.user if in_dm else w.gm)
    assert shows_vacancy(w)
    assert "character seated here" in await w.press_refused(w.cat, "take-over")
    assert "takes the table over" in (await w.press(w.amy, "take-over")).public
    assert not shows_vacancy(w)
    assert "Herbs 3 → 4" in await w.do(w.amy, "undo")
    await w.do(w.amy, "campaign end")
    assert (await w.press(w.amy, "confirm")).public


async def test_a_refusal_offers_the_table_and_only_the_first_to_press_gets_it(risus):
    w = risus
    await forget(w, w.gm)
    offer = await w.refused(w.bob, "campaign end")
    await w.do(w.amy, "campaign gm", user=w.amy)
    assert "This table has a GM" in await w.press_refused(w.bob, "take-over", on=offer)
    assert "Only this table's GM" in await w.refused(w.bob, "campaign end")


async def test_a_player_neither_takes_over_unseated_nor_names_someone_else(risus):
    w = risus
    await forget(w, w.gm)
    await w.do(w.bob, "char leave")
    assert "character seated here" in await w.refused(w.bob, "campaign gm", user=w.bob)
    assert "this table has none" in await w.refused(w.amy, "campaign gm", user=w.cat)
    assert shows_vacancy(w)


async def test_the_new_gm_can_be_forgotten_and_replaced_in_turn(risus):
    w = risus
    for leaving, taking in ((w.gm, w.amy), (w.amy, w.bob)):
        await forget(w, leaving)
        assert str(leaving.id) not in repr(await w.database())
        await w.press(taking, "take-over")
        assert not shows_vacancy(w)
    assert f'"{w.amy.name}' not in repr(await w.database())


async def test_it_is_all_said_in_chinese(risus):
    w = risus
    await w.do(w.gm, "campaign settings", language="zh-TW")
    await w.do(w.gm, "me language", language="zh-TW")
    assert "你是 The Fort 唯一的 GM" in await w.refused(w.gm, "me forget")
    await w.press(w.gm, "確定")
    assert "接手成為這一團的 GM" in await w.press(w.amy, "接手當 GM")


@pytest.mark.parametrize(("game", "sheet"), [("risus", "Name: Kit\nLocks 3"), ("eotw", "Name: Kit\n223324")])
async def test_with_nobody_seated_a_player_who_waits_for_admit_takes_over(world, game, sheet):
    w = world
    await w.do(w.gm, "campaign start", game=game)
    await w.do(w.gm, "campaign settings", approve=True)
    await forget(w, w.gm)
    await w.do(w.amy, "char import", text=sheet)
    assert "whoever joins with a character" in await w.press_refused(w.cat, "take-over")
    assert "takes the table over" in (await w.press(w.amy, "take-over")).public
    assert "Kit" in (await w.press(w.amy, "admit")).public
