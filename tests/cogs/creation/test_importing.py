"""A pasted sheet that reads only with a guess."""

import pytest

RUN_ON = "Name: Mary Jane Pilot 4, Cook 3"


async def is_stored(w, words):
    return words in repr(await w.database())


@pytest.mark.parametrize("by_dm", [False, True])
async def test_it_is_saved_only_after_yes(risus, by_dm):
    w = risus
    player = w.cat.user if by_dm else w.cat
    asked = await w.do(player, "char import", text="Name: Mabel Test Pilot 4, Cook 3")
    assert "Is “Mabel” the whole name?" in asked
    assert "no character yet" in await w.refused(w.cat, "char use")
    await w.restart()
    assert "Test Pilot 4/4" in await w.press(player, "yes")
    assert not await is_stored(w, "unconfirmed-import")


async def test_fix_it_opens_what_was_typed(risus):
    w = risus
    await w.do(w.cat, "char import", text=RUN_ON)
    form = await w.press(w.cat, "reopen-form")
    assert RUN_ON in repr(form.result.modal)
    await w.fill(w.cat, form, text="Mary Jane\nPilot 4, Cook 3")
    assert (await w.sheet(by=w.cat))["name"] == "Mary Jane"


async def test_cancel_keeps_nothing(risus):
    w = risus
    assert not (await w.do(w.cat, "char import", text="Mabel\n- Pilot (4)\n- Cook 2 or so")).public
    await w.press(w.cat, "cancel")
    assert not await is_stored(w, "Mabel")


async def test_the_creation_chat_says_why_it_saved_nothing(risus):
    w = risus
    await w.do(w.cat, "char create", where="here")
    answer = await w.chat(w.cat, f"{w.env.bot.user.mention} Name: Mabel\n- Pilot (4)\n- Cook 2 or so")
    assert "Is “- Cook 2 or so” part of the description?" in answer
    assert "no character yet" in await w.refused(w.cat, "char use")


async def test_yes_answers_only_what_was_asked(risus):
    w = risus
    await w.do(w.gm, "campaign gm", user=w.cat)
    asked = await w.do(w.cat, "char import", text="[NPC]\nName: Mabel\n- Pilot (4)\n- Cook 2 or so")
    assert w.words("import-npc-as-player") not in asked
    await w.do(w.gm, "campaign gm", user=w.cat, remove=True)
    assert "GM" in await w.press_refused(w.cat, "yes")
    assert "no character yet" in await w.refused(w.cat, "char use")
    await w.do(w.gm, "campaign gm", user=w.cat)
    await w.press(w.cat, "yes", on=asked)
    assert (await w.sheet("Mabel"))["npc"]
