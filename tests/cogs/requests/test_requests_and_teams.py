"""A GM's request is answered once: alone or in its one team, by button or typed."""

import pytest

from bot.ui.cards import Press


async def team_up(w, asked, player, trait):
    await w.press(player, "roll", on=asked)
    await w.press(player, "team-up")
    return await w.press(player, trait)


@pytest.fixture
async def asked(risus):
    return await risus.do(risus.gm, "risus ask", difficulty=2)


@pytest.fixture
async def team(risus, asked):
    """Ronin leads with Sword 3, and Luna helps with Sums 2."""
    await team_up(risus, asked, risus.amy, "Sword")
    return await team_up(risus, asked, risus.bob, "Sums")


@pytest.mark.parametrize(
    ("line", "rolls"),
    [
        ("/risus roll trait:Sword", "411"),
        ("/risus roll trait:Sword difficulty:2", "411"),
        ("/pump extra:1 trait:Sword", "4111"),
        ("/risus roll dice:2 who:Ronin", "41"),
    ],
)
async def test_a_typed_roll_answers_at_the_difficulty_asked(risus, asked, line, rolls):
    rolled = await risus.type(risus.amy, line, rolls=rolls)
    assert "Failure" in rolled
    assert "Again" not in rolled
    await risus.press(risus.gm, "skip")
    assert "Failed: Ronin" in risus.seen_by(risus.cat)


async def test_another_difficulty_or_a_secret_roll_is_no_answer(risus, asked):
    await risus.do(risus.amy, "risus roll", trait="Sword", difficulty=3, rolls="444")
    await risus.do(risus.amy, "risus roll", trait="Sword", secret=True, rolls="444")
    assert "Waiting for Ronin" in risus.now(asked)


async def test_a_picker_answers_a_request(risus, asked):
    assert "for difficulty 2" in await risus.do(risus.amy, "risus roll")
    await risus.press(risus.amy, "Sword", rolls="444")
    assert "Ronin" not in risus.now(asked)


async def test_a_typed_roll_keeps_a_secret_request_secret_and_a_team_does_not_answer_it(risus):
    asked = await risus.do(risus.gm, "risus ask", who="Ronin", note="the trap", secret=True)
    assert "the trap" not in (await risus.do(risus.amy, "team", trait="Sword")).public
    rolled = await risus.do(risus.amy, "risus roll", trait="Sword", rolls="444")
    assert "Success" in rolled.private
    assert "Success" not in rolled.public
    assert "Rolled in secret: Ronin" in risus.now(asked)


async def test_typed_teams_become_the_requests_one_team(risus, asked):
    await risus.do(risus.amy, "team", trait="Sword")
    assert "so Luna helps" in (await risus.do(risus.bob, "team", trait="Sums")).private
    await risus.press(risus.amy, "roll", rolls="411 51")
    assert "Passed: Ronin, Luna" in risus.seen_by(risus.cat)


async def test_a_second_team_is_told_of_the_first(risus):
    await risus.do(risus.amy, "team", trait="Sword")
    assert "Ronin has a team open too" in (await risus.do(risus.bob, "team", trait="Sums")).private


async def test_a_complete_team_comes_down_the_chat(risus):
    await risus.do(risus.amy, "team", trait="Sword")
    await risus.do(risus.gm, "roll", dice="1d6", rolls="4")
    await risus.press(risus.bob, "help")
    await risus.press(risus.bob, "Sums")
    seen = risus.seen_by(risus.cat)
    assert seen.count("Teamwork") == 1
    assert seen.index("1d6") < seen.index("Ronin or a GM presses Roll")


async def test_two_who_tap_team_up_together_make_one_team(risus, asked):
    for player in (risus.amy, risus.bob):
        await risus.press(player, "roll", on=asked)
        await risus.press(player, "team-up")
    await risus.at_once([risus.click(risus.amy, "Sword"), risus.click(risus.bob, "Sums")])
    assert risus.seen_by(risus.cat).count("Teamwork") == 1
    await risus.press(risus.gm, "roll", rolls="55555")
    assert "Passed" in risus.seen_by(risus.cat)


async def test_the_leader_who_teams_up_again_picks_again(risus, asked, team):
    await team_up(risus, asked, risus.amy, "Gossip")
    assert "Ronin · Gossip" in risus.now(team)
    await risus.press(risus.amy, "roll", on=team, rolls="4411 11")


async def test_whoever_has_answered_cannot_join_the_team(risus, asked):
    team = await team_up(risus, asked, risus.amy, "Sword")
    await risus.press(risus.bob, "help")
    await risus.do(risus.bob, "risus roll", trait="Sums", rolls="11")
    assert "No other player is left to help" in risus.now(team)
    assert "answers a request once" in await risus.press_refused(risus.bob, "Sums")
    assert "answers a request once" in await risus.press_refused(risus.bob, "help")


async def test_whoever_has_answered_cannot_lead_from_an_old_picker(risus, asked):
    await risus.press(risus.amy, "roll", on=asked)
    await risus.press(risus.amy, "team-up")
    await risus.do(risus.amy, "risus roll", trait="Sword", rolls="111")
    assert "answers a request once" in await risus.press_refused(risus.amy, "Sword")


async def test_a_leader_who_answers_alone_leaves_the_team_to_the_helper(risus, asked, team):
    await risus.do(risus.amy, "risus roll", trait="Sword", rolls="111")
    assert "Ronin" not in risus.now(team)
    await risus.press(risus.bob, "roll", on=team, rolls="44")
    assert "Passed: Luna\n❌ Failed: Ronin" in risus.seen_by(risus.cat)


async def test_a_skipped_helper_does_not_roll_unless_the_skip_is_undone(risus, asked, team):
    for undone in (True, False):
        await risus.press(risus.gm, "skip")
        await risus.press(risus.gm, "Luna")
        assert "Luna" not in risus.now(team)
        if undone:
            await risus.do(risus.gm, "undo")
            assert "Luna" in risus.now(team)
    await risus.press(risus.amy, "roll", on=team, rolls="441")
    assert "Skipped: Luna" in risus.seen_by(risus.cat)


async def test_a_team_whose_members_were_all_skipped_goes_to_the_next_who_teams_up(risus, asked):
    await team_up(risus, asked, risus.amy, "Sword")
    await risus.press(risus.gm, "skip", on=asked)
    await risus.press(risus.gm, "Ronin")
    assert "Teamwork" not in risus.seen_by(risus.cat)
    assert "leader" in (await team_up(risus, asked, risus.bob, "Sums")).public
    assert "Success" in await risus.press(risus.bob, "roll", rolls="44")


async def test_someone_who_was_not_asked_may_help(risus):
    asked = await risus.do(risus.gm, "risus ask", who="Ronin")
    await team_up(risus, asked, risus.amy, "Sword")
    await risus.press(risus.bob, "help")
    await risus.press(risus.bob, "Sums")
    await risus.press(risus.amy, "roll", rolls="111 51")
    assert risus.now(asked).endswith("Passed: Ronin")


@pytest.mark.parametrize(("leaver", "stayer", "rolls"), [("bob", "amy", "441"), ("amy", "bob", "44")])
async def test_a_member_leaves_and_is_still_awaited(risus, asked, team, leaver, stayer, rolls):
    await risus.press_twice(getattr(risus, leaver), "leave-team")
    assert "Leave team" not in risus.now(team)
    assert "Success" in await risus.press(getattr(risus, stayer), "roll", on=team, rolls=rolls)
    assert (await risus.press(getattr(risus, leaver), "roll", on=asked)).private


@pytest.mark.parametrize(("line", "answers"), [("", True), (" difficulty:1", True), (" difficulty:0", False)])
async def test_a_typed_test_answers_a_request_for_its_characteristic(eotw, line, answers):
    asked = await eotw.do(eotw.gm, "eotw ask", stat="willpower", difficulty=1, who="Ann")
    await eotw.type(eotw.amy, f"/eotw test stat:willpower{line}", rolls="1166 6" if answers else "1166")
    assert ("Passed: Ann" in eotw.now(asked)) == answers


async def test_a_test_of_another_characteristic_is_no_answer(eotw):
    asked = await eotw.do(eotw.gm, "eotw ask", stat="willpower", who="Ann")
    await eotw.do(eotw.amy, "eotw test", stat="empathy", rolls="111")
    assert "Waiting for Ann" in eotw.now(asked)


async def test_undo_does_not_give_a_request_two_teams(risus, asked):
    await team_up(risus, asked, risus.amy, "Sword")
    await risus.press(risus.amy, "cancel")
    canceling = (await risus.actions())[-1]
    await team_up(risus, asked, risus.bob, "Sums")
    card, roll = risus.find(risus.gm, "roll")
    undo = Press("undo", Press.parse(roll["custom_id"]).scope, canceling)
    assert "another team" in (await risus.press_id(risus.gm, card, undo.custom_id)).private


@pytest.mark.parametrize(
    ("game", "start", "ask", "names"),
    [
        ("risus", "/risus fight action:start", "/risus ask", ("Ronin", "Luna")),
        ("eotw", "/eotw fight action:start first:players", "/eotw ask stat:logic", ("Ann", "Ben")),
    ],
)
async def test_a_request_in_a_thread_asks_those_in_its_fight(world, game, start, ask, names):
    w, sheet = world, {"risus": "Sword 3", "eotw": "3 2 4 3 2 2"}[game]
    await w.do(w.gm, "campaign start", game=game)
    for player, name in zip((w.amy, w.bob), names, strict=True):
        await w.do(player, "char import", text=f"Name: {name}\n{sheet}")
    cellar = await w.thread()
    assert (await w.type(w.gm, ask, at=cellar)).pinged == {w.amy.id, w.bob.id}
    await w.type(w.gm, f"{start} who:{names[0]}", at=cellar)
    assert (await w.type(w.gm, ask, at=cellar)).pinged == {w.amy.id}
    assert (await w.type(w.gm, f"{ask} who:{names[1]}", at=cellar)).pinged == {w.bob.id}
