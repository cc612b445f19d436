"""Who is seated at once, who waits for Admit, and what each is told."""

import pytest

TITAN = "Name: Titan\nSmash 9"


async def test_a_player_who_waits_is_told_why_wherever_they_try(risus):
    w, why = risus, "Smash has 9 dice"
    assert why in (await w.do(w.cat, "char import", text=TITAN)).private
    await w.do(w.gm, "risus ask")
    for line in ("/risus roll trait:Smash", "/roll dice:Smash vs 2", "/char use name:Titan"):
        assert why in (await w.type(w.cat, line)).private
    assert why in await w.press_refused(w.cat, "roll")
    assert why in await w.chat(w.cat, f"{w.env.bot.user.mention} Smash vs 2")
    assert "Titan is still waiting" in await w.refused(w.gm, "risus ask", who=w.cat.mention)


async def test_editing_down_to_the_limits_seats_them_and_undo_takes_both_back(risus):
    w = risus
    await w.do(w.cat, "char import", text=TITAN)
    form = await w.press(w.cat, "edit")
    assert "limit here" in (await w.fill(w.cat, form, traits="Smash 8")).private
    seated = await w.fill(w.cat, await w.press(w.cat, "edit"), traits="Smash 4")
    assert "Titan joins" in seated.public
    assert "waits to be admitted" not in w.seen_by(w.gm)
    await w.do(w.gm, "undo")
    assert "Smash has 9 dice" in await w.refused(w.cat, "risus roll", trait="Smash")


async def test_an_edit_does_not_seat_a_second_copy_or_someone_whom_the_gm_removed(risus):
    w = risus
    await w.do(w.gm, "char leave", who="Luna")
    assert "A GM took Luna off" in (await w.do(w.bob, "char use", name="Luna")).public
    assert "joins" not in await w.fill(w.bob, await w.do(w.bob, "char edit"), description="Sorry")
    await w.do(w.amy, "char import", text="Name: Ronin\nSword 9")
    assert "joins" not in await w.fill(w.amy, await w.press(w.amy, "edit"), traits="Sword 4")


async def test_someone_waiting_may_sit_down_once_the_limits_are_raised(risus):
    await risus.do(risus.cat, "char import", text="Name: Titan\nSmash 5, Lift 5, Roar 5, Eat 5")
    await risus.do(risus.gm, "risus rules", dice=20)
    assert "Titan joins" in (await risus.do(risus.cat, "char use", name="Titan")).public


@pytest.mark.parametrize("language", ["en", "zh-TW"])
@pytest.mark.parametrize(("game", "numbers"), [("risus", "Claws 4"), ("eotw", "223324")])
async def test_with_approve_every_new_character_waits(world, game, numbers):
    w, why, joins = world, world.words("settings-approve-on"), world.words("deed-joined", who="Cleo")
    await w.do(w.gm, "campaign start", game=game)
    assert why in (await w.do(w.gm, "campaign settings", approve=True)).public
    await w.restart()
    assert why in (await w.do(w.gm, "campaign settings")).private
    waiting = await w.do(w.cat, "char import", text=f"Name: Cleo\n{numbers}")
    assert why in waiting.private
    assert why in waiting.public
    await w.press(w.gm, "turn-away")
    assert joins not in await w.do(w.cat, "char use", name="Cleo")
    assert joins in await w.press(w.gm, "admit")
    await w.do(w.cat, "char leave")
    assert joins in await w.do(w.cat, "char use", name="Cleo")
    await w.do(w.gm, "campaign settings", approve=False)
    assert w.words("now-playing") in await w.do(w.dan, "char import", text=f"Name: Dov\n{numbers}")


@pytest.mark.parametrize(
    ("values", "told"),
    [
        ("433333", ["add up to 19"]),
        ("222233", ["add up to 14"]),
        ("522232", ["One value is 5"]),
        ("422332", []),
    ],
)
async def test_the_table_is_told_of_a_sheet_that_creation_would_not_make(eotw, values, told):
    await eotw.do(eotw.gm, "eotw rules", cap=4)
    seated = (await eotw.do(eotw.cat, "char import", text=f"Name: Cleo\n{values}")).public
    assert "Cleo joins" in seated
    assert all(notice in seated for notice in told)
    assert seated.count("⚠️") == len(told)
    await eotw.do(eotw.cat, "char leave")
    assert "⚠️" not in await eotw.do(eotw.cat, "char use", name="Cleo")


async def test_join_after_a_death_starts_a_new_character(eotw):
    w = eotw
    offered = await w.press(w.amy, "join")
    await w.do(w.gm, "stress", who="Ann", category="social", amount=9)
    await w.press(w.amy, "cling", rolls="666")
    assert "Ann has died" in await w.press_refused(w.amy, "Ann", on=offered)
    assert "Ann has died" in await w.refused(w.amy, "char use", name="Ann")
    assert await w.suggest(w.amy, "char use", "name") == {}
    assert w.words("draft-begun-dm") in await w.press(w.amy, "join")
    await w.do(w.amy, "char import", text="Name: Ann\n324322")
    assert "has died" not in await w.do(w.amy, "char show")
    await w.press(w.gm, "admit")
    assert "story ends here" not in w.seen_by(w.amy)
