"""One whole game of 酒吧Risus, through the real commands and buttons."""

import json

import pytest

LIZARD = {
    "game": "risus",
    "name": "鋼鐵嘎",
    "traits": [
        {"name": name, "dice": dice}
        for name, dice in (("機器蜥蜴", 5), ("高科技毀滅武裝", 5), ("機械維修", 3), ("法學知識", 2))
    ],
}


async def taps(world, most, *steps):
    world.inputs = 0
    for step in steps:
        reply = await step
    assert world.inputs <= most
    return reply


@pytest.mark.parametrize("language", ["en", "zh-TW"])
async def test_the_bandits_fort(world):
    w, gm, liang, lizard, luna = world, world.gm, world.amy, world.bob, world.cat
    success, failure = w.words("success"), w.words("failure")

    elsewhere = w.guild.create_text_channel("elsewhere")
    await w.do(w.dan, "campaign start", game="risus", name="Elsewhere", at=elsewhere)
    await w.do(lizard, "char import", text=json.dumps(LIZARD), at=elsewhere)
    await w.do(w.dan, "risus reward", name="硬幣", effect="reroll", uses=1, who="鋼鐵嘎", at=elsewhere)
    await w.do(w.dan, "risus reward", name="瞄準鏡", bonus=1, who="鋼鐵嘎", at=elsewhere)
    await w.do(w.dan, "trait", who="鋼鐵嘎", trait="蜥蜴", change="-2", at=elsewhere)
    parent, w.channel = w.channel, await w.thread()
    started = await w.do(gm, "campaign start", game="risus", name="山寨")

    # 1-2: one character visits, and one is made by DM.
    await taps(w, 2, w.press(lizard, "join"), w.press(lizard, "鋼鐵嘎"))
    sheet = await w.sheet("鋼鐵嘎")
    assert [trait["current"] for trait in sheet["traits"]] == [5, 5, 3, 2]
    assert [item["name"] for item in sheet["items"]] == ["硬幣", "瞄準鏡"]
    await w.press(liang, "join", on=started)
    await w.dm(liang, "阿良")
    await w.dm(liang, "略過")
    over = await w.dm(liang, "浪人劍客３、輕功5、酒館小道消息4、敲詐4")
    assert w.words("risus-over-dice", total=16, limit=15, over=1) in over
    assert w.words("risus-dice-spent", total=15, limit=15, left=0) in await w.dm(liang, "敲詐3")
    assert w.words("deed-joined", who="阿良") in await w.dm(liang, "done")

    # 3-4: a request, and a correction.
    asked = await w.do(gm, "risus ask")
    assert asked.pinged == {liang.id, lizard.id}
    gossip = await taps(w, 2, w.press(liang, "roll"), w.press(liang, "酒館小道消息", rolls="6431"))
    assert f"{success} · {w.words('successes', count=2)}" in gossip.public
    assert w.words("waiting-for", who="鋼鐵嘎") in w.now(asked)
    await w.press(lizard, "roll")
    assert failure in (await w.press(lizard, w.words("risus-no-trait"), rolls="4")).public
    corrected = await w.fill(gm, await w.more(gm, "correct", on=gossip), difficulty="3")
    assert failure in corrected
    assert "[6] [4] 3 1" in corrected
    assert w.words("mark-corrected") in w.now(gossip)

    # 5-7: teamwork, a late arrival, and the enemy.
    await w.do(lizard, "team", trait="武裝", difficulty=3)
    await taps(w, 2, w.press(liang, "help"), w.press(liang, "浪人劍客"))
    assert f"{success} · {w.words('successes', count=4)}" in await w.press(lizard, "roll", rolls="23456 446")
    await w.do(luna, "char import", text="姓名：露娜 [惡魔召喚術5] (召喚) [治癒祈禱4] [藥草學4] [心算2]")
    await w.do(gm, "risus npc", name="山賊王", traits="巨斧4 鐵甲2 蠻力2")
    await w.do(gm, "risus npc", name="嘍囉", traits="亂刀1", count=2)
    await w.do(gm, "risus fight", action="start")
    assert "嘍囉 2" in w.seen_by(liang)
    assert "巨斧" not in w.seen_by(liang)

    # 8: the GM defends for an absent player, across a restart.
    assert (await w.do(gm, "risus attack", who="嘍囉 1", target="露娜", trait="亂刀")).pinged == {luna.id}
    await w.restart()
    await w.press(gm, "defend")
    defended = await w.press(gm, "惡魔召喚術", rolls="5 64321")
    assert w.words("risus-defended", who="嘍囉 1", target="露娜", attack=1, defense=2) in defended.public
    assert w.words("mark-proxy") in defended.public

    # 9-11
    await w.do(lizard, "risus attack", target="嘍囉 1，嘍囉 2", trait="武裝", rolls="6421 5 3")
    assert [(await w.sheet(name))["out"] for name in ("嘍囉 1", "嘍囉 2")] == [True, True]
    await taps(w, 4, w.press(liang, "attack"), w.pick(liang, "山賊王"), w.press(liang, "浪人劍客"))
    await w.press(gm, "defend")
    assert w.words("risus-tied", who="阿良", target="山賊王", attack=2, defense=2) in await w.press(
        gm, "鐵甲", rolls="541 64"
    )
    await w.do(luna, "risus attack", target="山賊王", trait="召喚")
    await w.press(gm, "defend")
    assert "鐵甲 2 → 1" in await w.press(gm, "鐵甲", rolls="65421 41")

    # 12-13: a wrong tap is undone, and the attack waits again.
    await w.do(gm, "risus attack", who="山賊王", target="阿良", trait="巨斧")
    assert "敲詐 3 → 2" in await taps(
        w, 2, w.press(liang, "defend"), w.press(liang, "敲詐", rolls="6542 521")
    )
    undone = await w.do(gm, "undo")
    assert "敲詐 2 → 3" in undone
    assert undone.pinged == {liang.id}
    await w.press(liang, "defend")
    assert "浪人劍客 3 → 2" in await w.press(liang, "浪人劍客", rolls="5541 431")

    # 14-16
    assert w.words("board-title", round=2) in await w.press(gm, "next-round")
    too_much = await w.refused(liang, "risus attack", target="山賊王", trait="浪人劍客", pump=2)
    assert w.words("risus-pump-too-much", trait="浪人劍客", dice=2, most=1) in too_much
    await w.do(liang, "risus attack", target="山賊王", trait="浪人劍客", pump=1)
    await w.press(gm, "defend")
    pumped = await w.press(gm, "蠻力", rolls="654 52")
    assert "蠻力 2 → 1" in pumped
    assert "浪人劍客 2 → 1" in pumped
    assert "浪人劍客 1 → 2" in await w.do(luna, "risus heal", target="阿良", trait="治癒", rolls="6552")

    # 17-18: a reroll takes the hit back, and spends the coin everywhere.
    await w.do(gm, "risus attack", who="山賊王", target="鋼鐵嘎", trait="巨斧")
    await w.press(lizard, "defend")
    assert "機器蜥蜴 5 → 4" in await w.press(lizard, "機器蜥蜴", rolls="6441 53221")
    assert w.words("risus-tied", who="山賊王", target="鋼鐵嘎", attack=3, defense=3) in await w.press(
        lizard, "reroll", rolls="66431"
    )
    assert (await w.traits("鋼鐵嘎"))["機器蜥蜴"] == 5
    there = await w.sheet("鋼鐵嘎", by=lizard, at=elsewhere)
    assert [(item["name"], item["uses"]) for item in there["items"]] == [("硬幣", 0), ("瞄準鏡", None)]
    assert there["traits"][0]["current"] == 3

    # 19-20
    await w.do(gm, "risus fight", action="next")
    await w.do(gm, "risus attack", who="山賊王", target="阿良", trait="巨斧", pump=2)
    await w.press(liang, "defend")
    await w.pick(liang, w.words("risus-pump-by", dice=1))
    felled = await w.press(liang, "浪人劍客", rolls="665421 641")
    assert "巨斧 4 → 2" in felled
    pumped, hit = (
        w.words("caused-by-pump", change="浪人劍客 2 → 1"),
        w.words("caused-by-hit", change="浪人劍客 1 → 0"),
    )
    assert f"{pumped} · {hit} · {w.words('risus-change-knocked-out')}" in felled
    await w.do(lizard, "risus attack", target="山賊王", trait="武裝", pump=2, item="瞄準鏡")
    await w.press(gm, "defend")
    assert "高科技毀滅武裝 5 → 3" in await w.press(gm, "鐵甲", rolls="66543221 5")
    assert (await w.sheet("山賊王"))["out"]

    # 21-22
    await w.press(gm, "end-fight")
    secret = await w.do(luna, "risus roll", trait="藥草學", secret=True, rolls="5321")
    assert "[5] 3 2 1" in secret.private
    assert "藥草學" not in secret.public
    assert "[5] 3 2 1" in await w.do(gm, "log show")
    assert "[5] 3 2 1" not in await w.do(liang, "log show")
    await w.do(gm, "trait", who="阿良", trait="輕功", change="－１")
    await w.do(gm, "risus rest", hours=1)
    assert await w.traits("阿良") == {"浪人劍客": 1, "輕功": 5, "酒館小道消息": 4, "敲詐": 3}
    assert (await w.traits("鋼鐵嘎"))["高科技毀滅武裝"] == 4

    # 23
    await w.do(gm, "risus reward", name="山賊王的斧頭", bonus=1, who="阿良")
    assert "浪人劍客 1 → 2" in (await w.do(gm, "log export")).files["log.md"].decode()
    card, join = w.find(liang, "join", on=started)
    await w.do(gm, "campaign end")
    await w.press(gm, "confirm")
    assert w.words("button-join") not in w.now(started).splitlines()
    assert w.words("campaign-ended") in (await w.press_id(liang, card, join["custom_id"])).private
    await w.do(w.dan, "campaign start", game="risus", at=parent)
    await w.do(liang, "char use", name="阿良", at=parent)
    shown = await w.do(liang, "char show", at=parent)
    assert w.words("risus-granted-by", gm="Gus", campaign="山寨") in shown
    assert "浪人劍客 3/3" in shown
