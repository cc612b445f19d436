"""One person's /me forget publishes nothing more, and costs the others nothing."""

import re

import pytest

from tests.cogs.records.test_privacy import forget
from tests.cogs.replay.test_replay import replay
from tests.evenings.test_any_sequence import NAMES, Walk, undo_back_to
from tests.support.replies import read


@pytest.fixture
def message_content():
    return True


@pytest.fixture(params=["risus", "eotw"])
def table(request):
    """With a line that rolls for Amy's character."""
    line = {"risus": "Sword", "eotw": "logic"}[request.param]
    w = request.getfixturevalue(request.param)
    w.dice.otherwise = lambda: 3
    return w, request.param, line


async def log(w, actor=None):
    return read((await w.do(actor or w.bob, "log export")).files["log.md"].decode())


async def test_what_was_typed_and_held_back_stays_out_of_replays(table):
    w, _, line = table
    await w.chat(w.bob, "Plain talk")
    await w.chat(w.amy, f".r secret {line} marker-secret")
    await w.chat(w.amy, f".r {line} marker-undone")
    await w.do(w.gm, "undo")
    await w.chat(w.amy, ".r 9999999d6 marker-refused")
    await w.chat(w.amy, f".r {line} marker-aside", at=await w.thread(private=True))
    await w.chat(w.gm, ".r 1d6 marker-of-the-gm")
    await w.do(w.gm, "undo")
    before = await replay(w)
    assert "marker" not in before
    for leaver in (w.amy, w.gm):
        await forget(w, leaver)
        after = await replay(w)
        assert "Plain talk" in after
        assert "marker" not in after


async def test_secret_rolls_stay_secret_when_the_gm_or_someone_in_them_is_erased(eotw):
    w = eotw
    w.dice.otherwise = lambda: 1
    await w.do(w.gm, "eotw npc", name="Ghoul", stats="4")
    await w.do(w.gm, "eotw test", who="Ghoul", stat="logic", note="marker-npc", secret=True)
    await w.do(w.gm, "eotw test", who="Ben", stat="logic", note="marker-proxy", secret=True)
    await w.do(
        w.gm, "eotw attack", who="Ghoul", target="Ann", note="marker-aside", at=await w.thread(private=True)
    )
    for leaver in (w.amy, w.gm):
        await forget(w, leaver)
        assert "marker" not in await replay(w)
        text = await log(w)
        assert not any(word in text for word in ("marker-npc", "marker-proxy"))


async def test_a_request_keeps_its_words_and_the_others_answers(table):
    w, game, _ = table
    await w.do(w.gm, f"{game} ask", note="Cross the ford", **{"risus": {}, "eotw": {"stat": "logic"}}[game])
    await forget(w, w.amy)
    answered = await w.chat(w.bob, {"risus": ".r Sums", "eotw": ".r logic"}[game])
    for text in (answered.public, await log(w), await replay(w)):
        assert "Cross the ford" in text
        assert NAMES[game][1] in text
        assert NAMES[game][0] not in text
    assert "Waiting" not in w.seen_by(w.bob)


async def test_a_recap_stays_in_the_log(table):
    w, game, _ = table
    await w.do(w.gm, "session start")
    await w.do(w.gm, "session end", recap="The mill burned")
    await w.do(w.gm, "session start")
    await forget(w, w.amy)
    text = await log(w)
    assert text.count("The mill burned") == 2
    assert text.count(NAMES[game][1]) == 4  # Joining, and on each session's card.
    assert NAMES[game][0] not in text


@pytest.mark.parametrize("leaves_first", [True, False])
@pytest.mark.parametrize("rolls_first", [True, False])
async def test_a_team_outlasts_whoever_opened_it(risus, leaves_first, rolls_first):
    w = risus
    w.dice.otherwise = lambda: 6
    await w.do(w.amy, "team", trait="Sword", difficulty=2, note="scribble")
    await w.press(w.bob, "help")
    await w.press(w.bob, "Herbs")
    if leaves_first:
        await w.press(w.amy, "leave-team")
    if rolls_first:
        await w.press(w.gm, "roll")
    stored = await forget(w, w.amy)
    assert not any(word in stored for word in ("Ronin", "Sword", "scribble"))
    if rolls_first:
        assert "Herbs" in await replay(w)
        await w.do(w.gm, "undo")
    assert "Luna" in (await w.press(w.bob, "roll")).public


async def test_a_groups_attack_keeps_the_others_part_and_can_be_undone(table):
    w, game, _ = table
    mine, theirs, _ = NAMES[game]
    await w.type(w.gm, f"/{game} npc name:Rat count:2 " + {"risus": "traits:Bite 2", "eotw": "stats:4"}[game])
    sheet, start = await w.sheet(theirs), (await w.actions())[-1]
    await w.type(w.gm, f"/{game} attack who:Rat target:all note:Squeak" + " trait:Bite" * (game == "risus"))
    for player, trait in ((w.amy, "Sword"), (w.bob, "Sums")) if game == "risus" else ():
        await w.press(player, "defend")
        await w.press(player, trait)
    stored = await forget(w, w.amy)
    assert not any(word in stored for word in (mine, "Sword"))
    text = await replay(w)
    assert all(word in text for word in ("Squeak", "Rat ×2", theirs))
    await undo_back_to(w, start)
    assert await w.sheet(theirs) == sheet


async def test_the_tables_own_action_stays_though_it_changed_only_their_sheet(eotw):
    w = eotw
    await w.do(w.gm, "eotw fight", action="start", first="players")
    await w.do(w.gm, "stress", who="Ann", category="mental", amount=9, mode="set")
    assert "Ann" in await w.do(w.gm, "eotw fight", action="end")
    assert '"Ann' not in await forget(w, w.amy)
    assert w.words("eotw-deed-scene") in await log(w)


async def test_a_gms_picker_for_their_character_goes(risus):
    w = risus
    await w.do(w.gm, "risus roll", who="Ronin", trait="Sword", rolls="111")
    await w.do(w.gm, "risus roll", who="Ronin", note="scribble")
    assert "scribble" in repr(await w.database())
    stored = await forget(w, w.amy)
    assert not any(word in stored for word in ("Sword", "scribble"))


async def test_a_gift_and_a_renamed_receiver_stay(eotw):
    w = eotw
    await w.do(w.amy, "eotw gear", name="Phone", to="Ben")
    await w.do(w.bob, "char edit")
    await w.fill(w.bob, await w.press(w.bob, "Name and values"), name="Benedict")
    (gift,) = (line for line in (await log(w)).splitlines() if "Ann" in line and "Ben" in line)
    await forget(w, w.amy)
    assert gift.replace("Ann", "???") in await log(w)


async def test_of_two_with_one_name_only_the_erased_loses_their_lines(eotw):
    w = eotw
    await w.do(w.cat, "char import", text="Name: Ann\n223324")
    await w.do(w.amy, "stress", category="mental", amount=1)
    await w.do(w.gm, "stress", who="all", category="mental", amount=1)
    await forget(w, w.amy)
    text = await log(w)
    assert "Ann #2: Mental stress 0 → 1" in text
    assert "1 → 2" not in text


OWN_WORDS = {
    "risus": ("Ronin", "Sword", "Running", "Gossip", "Haggling"),
    "eotw": ('"Ann', "Umbrella", "Phone", "Fast", "Tires", "Lore"),
}


def words_of(text):
    return set(re.findall("[A-Za-z]+", text))


def lines_about(name, text, *, without):
    return [
        line.strip() for line in text.splitlines() if name in line and not any(w in line for w in without)
    ]


@pytest.mark.parametrize("seed", [4, 6])
@pytest.mark.slow
async def test_after_random_play_only_the_erased_part_goes(table, seed):
    w, game, _ = table
    mine, theirs, _ = NAMES[game]
    await w.type(
        w.gm, f"/{game} npc name:Ghoul " + {"risus": "traits:Bite 4, Hide 2", "eotw": "stats:4"}[game]
    )
    sheet, start = await w.sheet(theirs), (await w.actions())[-1]
    walk = Walk(w, game, seed, await w.thread())
    for _ in range(90):
        await walk.step()
    before = await log(w, w.dan), await replay(w, w.dan)

    stored = await forget(w, w.amy)
    assert [word for word in OWN_WORDS[game] if word in stored] == []
    after = await log(w, w.dan), await replay(w, w.dan)
    for old, new in zip(before, after, strict=True):
        assert mine not in new
        assert words_of(new) - words_of(old) <= words_of(w.words("deed-erased"))
        for other in (theirs, "Ghoul", "Rat", "Dog"):
            kept = lines_about(other, new, without=["???"])
            assert [
                line for line in lines_about(other, old, without=[mine, *OWN_WORDS[game]]) if line not in kept
            ] == []
        assert new.count(theirs) == old.count(theirs)
    await undo_back_to(w, start, [walk.thread])
    assert await w.sheet(theirs) == sheet
