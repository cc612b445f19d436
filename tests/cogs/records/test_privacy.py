"""/me export and /me forget."""

import json

from tests.cogs.eotw.test_playthrough import vote


async def test_me_export_has_what_is_mine_and_nothing_of_others(eotw):
    await eotw.do(eotw.bob, "me language", language="en")
    await eotw.do(eotw.bob, "roll", dice="1d6", note="mine", secret=True, rolls="3")
    await eotw.do(eotw.amy, "roll", dice="1d6", note="hers", secret=True, rolls="3")
    await eotw.do(eotw.gm, "eotw test", who="Ben", stat="logic", note="hers", secret=True, rolls="111")
    await eotw.do(eotw.gm, "stress", who="Ben", category="social", amount=1)
    await eotw.do(eotw.gm, "campaign end")
    await eotw.press(eotw.gm, "confirm")
    reply = await eotw.do(eotw.bob.user, "me export")
    assert json.loads(reply.files["characters/ben.json"])["traumas"][0]["name"] == "Grief"
    assert all(word in reply.everything for word in ("mine", "preferences", "Social stress 0 → 1"))
    assert not any(word in reply.everything for word in ("hers", "Umbrella"))


async def forget(world, actor):
    await world.refused(actor, "me forget")
    assert "erased" in await world.press(actor, "confirm")
    stored = repr(await world.database())
    assert str(actor.id) not in stored
    assert f'"{actor.name}' not in stored
    return stored


async def test_forgetting_a_player_erases_their_traces_and_the_game_goes_on(risus):
    w = risus
    await w.do(w.gm, "risus npc", name="Chief", traits="Axe 4, Plate 2")
    await w.do(w.gm, "risus reward", who="Ronin", name="Keepsake")
    await w.do(w.amy, "roll", dice="1d6", note="scribble", rolls="3")
    await w.do(w.amy.user, "roll", dice="1d6", note="scribble", secret=True, rolls="3")
    await w.do(w.amy, "pump", extra=1, trait="Sword", rolls="1111")
    await w.do(w.gm, "undo")
    await w.do(w.gm, "risus ask")
    await w.do(w.amy, "char create")
    await w.dm(w.amy, "Unborn")
    await w.do(w.bob, "pump", extra=1, trait="Herbs", rolls="11111")
    await w.do(w.gm, "risus attack", who="Chief", target="Ronin, Luna", trait="Axe")
    stored = await forget(w, w.amy)
    assert not any(word in stored for word in ("Ronin", "Sword", "Keepsake", "scribble", "Unborn"))
    if file := w.env.bot.dispatcher.database.file:
        assert not any(b"Ronin" in path.read_bytes() for path in file.parent.glob(f"{file.name}*"))
    await w.press(w.bob, "defend")
    assert "Sums 2 → 1" in await w.press(w.bob, "Sums", rolls="666 11")
    assert "Herbs 4 → 3" in (await w.do(w.gm, "log export")).everything
    assert "Sums 1 → 2" in await w.do(w.gm, "undo")


async def test_forgetting_a_gm_leaves_what_they_gave_without_their_name(risus):
    w, other = risus, risus.guild.create_text_channel("other")
    await w.do(w.gm, "campaign gm", user=w.cat)
    await w.do(w.gm, "risus reward", who="Ronin", name="Arrows", bonus=1, uses=3)
    await w.do(w.gm, "trait", who="Luna", trait="Imp", change="-1")
    await w.do(w.dan, "campaign start", game="risus", at=other)
    await w.do(w.amy, "char use", name="Ronin", at=other)
    await w.do(w.amy, "risus roll", trait="Sword", item="Arrows", at=other, rolls="1111")
    await forget(w, w.gm)
    assert "From Someone, GM of The Fort" in await w.do(w.amy, "char show")
    assert "Arrows, uses 2 → 3" in await w.do(w.dan, "undo", at=other)
    assert "Imp 4 → 5" in await w.do(w.cat, "undo")


async def test_forgetting_a_voter_erases_their_ballots_and_those_about_them(eotw):
    await eotw.do(eotw.cat, "char import", text="Name: Cleo\n223324")
    await eotw.do(eotw.gm, "eotw vote")
    for voter in (eotw.amy, eotw.bob):
        await eotw.press(voter, "vote")
        await eotw.press(voter, "Physical ▲")
    assert "Grief" not in await forget(eotw, eotw.bob)
    assert [row[2] for row in (await eotw.database())["ballots"]] == []
    await eotw.press(eotw.gm, "close-vote")
    assert "Ben" not in await eotw.press(eotw.gm, "confirm")


async def test_forgetting_keeps_the_others_part_of_a_shared_action(eotw):
    w = eotw
    await w.do(w.cat, "eotw test", value=1, rolls="11")
    await w.fill(w.gm, await w.more(w.gm, "correct"), plus="-1")
    await w.do(w.cat, "roll", dice="1")
    await w.do(w.gm, "undo")
    await w.do(w.gm, "stress", who="all", category="mental", amount=2)
    await forget(w, w.cat)
    assert "Ben" not in await forget(w, w.bob)
    assert "Ann: Mental stress 2 → 0" in await w.do(w.gm, "undo")


async def test_a_vote_forgets_those_it_passed_over_and_leaves_their_sheets_open(eotw):
    w = eotw
    await w.do(w.cat, "char import", text="Name: Cleo\n223324")
    await w.do(w.gm, "eotw vote")
    for voter in (w.bob, w.cat):
        await vote(w, voter, "===")
    await w.press(w.gm, "close-vote")
    assert "No ballot was cast on Ben, Cleo" in await w.press(w.gm, "confirm")
    assert "Ben" not in await forget(w, w.bob)
    assert "Ann: no change" in (await w.do(w.gm, "log export")).everything.replace("**", "")
    await w.do(w.cat, "char edit")
    assert "2 → 3" in await w.fill(w.cat, await w.press(w.cat, "Name and values"), values="322324")


async def test_the_end_of_a_fight_forgets_those_who_fell(eotw):
    w = eotw
    await w.do(w.gm, "eotw fight", action="start")
    for _ in range(2):  # With three, a full track is fatal.
        await w.do(w.gm, "trauma add", who="Ben", category="mental", severity=1)
    await w.do(w.gm, "stress", who="Ben", category="mental", amount=9, mode="set")
    assert "Fell: Ben" in await w.do(w.gm, "eotw fight", action="end")
    assert "Ben" not in await forget(w, w.bob)


async def test_an_attack_forgets_a_target_who_was_skipped(risus):
    w = risus
    await w.do(w.gm, "risus npc", name="Chief", traits="Axe 4")
    await w.do(w.gm, "risus attack", who="Chief", target="Ronin, Luna", trait="Axe")
    await w.press_refused(w.gm, "skip")
    await w.press(w.gm, "Ronin")
    assert "Ronin" not in await forget(w, w.amy)


async def test_treating_a_private_trauma_by_its_text_shows_that_text_to_nobody_else(eotw):
    w = eotw
    await w.refused(w.gm, "trauma treat", who="Ben", trauma="Grief")
    await w.do(w.gm, "campaign gm", user=w.bob)
    by_text = await w.do(w.bob, "trauma treat", who="Ben", trauma="Grief")
    assert by_text.result.response.ephemeral  # Discord shows what was typed behind a public reply.
    assert "Ben" in by_text.public
    assert "Grief" not in w.seen_by(w.amy)
    by_number = await w.do(w.bob, "trauma treat", who="Ben", trauma="mental 1", plus=1)
    assert not by_number.result.response.ephemeral
