"""A whole fight by typed posts alone, as untidy as players make them."""

import pytest


def posting(w):
    async def post(actor, text, rolls=""):
        return await w.chat(actor, f"{w.env.bot.user.mention} {text}", rolls=rolls)

    return post


async def test_a_fight_in_english(risus):
    w, post = risus, posting(risus)
    await w.do(w.gm, "risus npc", name="Wolf", traits="Bite 1", count=2)
    await w.do(w.gm, "risus npc", name="Chief", traits="Axe 2, Plate 2")

    await post(w.amy, "I step out of the mist. [[attack wolf 1 with my SWORD, pump 1]] Stay back!", "6611 1")
    assert (await w.sheet("Wolf 1"))["out"]
    await post(w.bob, "(points) imp attack wolf", "11111 6")
    await post(w.gm, "chief attacks ronin axe")
    assert "Chief hits Ronin" in await post(w.amy, "running *dives aside*", "66 61111")
    await post(w.gm, "Wolf 2 attack Luna")
    assert "Luna blocks Wolf 2" in await post(w.bob, "defend with prayer!!", "1 6111")
    await post(w.bob, "heal Ronin herbs", "6644")
    assert await w.traits("Ronin") == {"Sword": 3, "Running": 5, "Gossip": 4, "Haggling": 3}

    await post(w.amy, "attack chief and wolf 2 sword +1")
    await post(w.gm, "chief plate", "666 11 1")
    await post(w.bob, "attack the chief")
    await w.press(w.bob, "Imp")
    await post(w.gm, "Chief defend Plate", "66111 1")
    assert {sheet["name"] for sheet in await w.stored_sheets() if not sheet["out"]} == {"Ronin", "Luna"}


@pytest.mark.parametrize("language", ["zh-TW"])
async def test_a_fight_in_chinese(world):
    w, post = world, posting(world)
    await w.do(w.gm, "campaign start", game="risus")
    await w.do(w.amy, "char import", text="姓名：甲\n[劍4] [跑步3]")
    await w.do(w.bob, "char import", text="姓名：乙\n[弓4] [醫術3]")
    await w.do(w.gm, "risus npc", name="狼", traits="咬1", count=2)
    await w.do(w.gm, "risus npc", name="頭目", traits="巨斧2、鎧甲2")

    await post(w.bob, "乙拉滿弓弦。[[用弓射狼1]]「別過來！」", "6611 1")
    assert (await w.sheet("狼 1"))["out"]
    await post(w.gm, "狼 攻擊 甲 咬")
    await post(w.amy, "劍 擋下", "6 1111")
    assert (await w.traits("甲"))["劍"] == 3
    await post(w.bob, "治療 甲 醫術", "444")
    assert (await w.traits("甲"))["劍"] == 3
    await post(w.bob, "（深呼吸）醫術 幫甲治療", "644")
    assert (await w.traits("甲"))["劍"] == 4

    await post(w.amy, "攻擊　頭目、狼２　劍　泵１")
    await post(w.gm, "頭目 防禦 鎧甲", "6661 11 1")
    await post(w.gm, "頭目攻擊乙 巨斧")
    await post(w.bob, "防禦 弓", "11 6111")
    await post(w.amy, "攻擊")
    await w.press(w.amy, "劍")
    await post(w.gm, "頭目 鎧甲", "661 1")
    assert {sheet["name"] for sheet in await w.stored_sheets() if not sheet["out"]} == {"甲", "乙"}
    assert await w.traits("甲") == {"劍": 3, "跑步": 3}


async def test_a_line_with_a_helper_says_how_a_team_is_made(risus):
    w = risus
    before = len(await w.actions())
    asked = await w.do(w.amy, "roll", dice="Sword vs 2 Luna helps")
    assert "/team" in asked
    assert len(await w.actions()) == before
    await w.press(w.amy, "Without Luna", rolls="661")
    assert len(await w.actions()) == before + 1
