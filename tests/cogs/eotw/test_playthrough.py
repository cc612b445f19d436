"""One whole game of The End of the World, through the real commands and buttons."""

import pytest

from tests.cogs.risus.test_playthrough import taps

CATEGORIES = ("physical", "mental", "social")


async def values(world, who):
    return "".join(map(str, (await world.sheet(who))["characteristics"].values()))


async def vote(world, voter, *ballots):
    """Each ballot is three marks, for one candidate: + raises, - lowers and = keeps."""
    reply = await world.press(voter, "vote")
    for ballot in ballots:
        for category, mark in zip(CATEGORIES, ballot, strict=True):
            direction = {"+": "raise", "-": "lower", "=": "keep"}[mark]
            reply = await world.press(
                voter, world.words(f"eotw-vote-{direction}", category=world.words(f"choice-{category}"))
            )
    return reply


@pytest.mark.parametrize("language", ["en", "zh-TW"])
async def test_the_last_train(world):
    w, gm, an, bo, qing, xiong = world, world.gm, world.amy, world.bob, world.cat, world.dan
    success, failure = w.words("success"), w.words("failure")

    def stat(name):
        return w.words(f"choice-{name}")

    def track(category, change):
        return f"{w.words('eotw-stress-of', category=stat(category))} {change}"

    await w.do(gm, "campaign start", game="eotw", name="末班車")

    # 1-2: three dialogues side by side, and one in the channel.
    for player in (an, bo, qing):
        await w.press(player, "join")
    for player, name in ((an, "安安"), (bo, "柏宇"), (qing, "小晴")):
        await w.dm(player, name)
    await w.dm(an, "3 2 4 3 2 2")
    assert w.words("eotw-points-over", total=17, points=16, by=1) in await w.dm(bo, "433232")
    await w.dm(qing, "2 2 3 3 2 4")
    await w.dm(bo, "432232")
    for answer in (
        "+跑得快 −體力差",
        "+動漫知識 -缺乏常識",
        "+好相處 -怕生",
        "手機、雨傘（傷害1）",
        "略過",
        "完成",
    ):
        await w.dm(an, answer)
    for answer in ("＋系籃 －笨手笨腳", "+冷靜 -健忘", "+幽默 -嘴賤", "錢包", "身體：半月板", "done"):
        await w.dm(bo, answer)
    for answer in ("+筋骨軟 -近視", "+會急救 -想太多", "+善於傾聽 -心軟", "水壺", "精神", "done"):
        await w.dm(qing, answer)
    w.env.inject_error("POST", f"/channels/{xiong.user.dm_channel.id}/messages", status=403, code=50007)
    question = await w.press(xiong, "join")
    assert w.words("draft-dms-closed") in question.private
    for answer in (
        "大雄",
        "2 2 5 5 1 1",
        "+很能睡 -跑不動",
        "+記性好 -鑽牛角尖",
        "+老實 -害羞",
        "眼鏡",
        "skip",
        "done",
    ):
        question = await w.chat(xiong, f"{w.env.bot.user.mention} {answer}")
    assert (await w.sheet("柏宇", by=bo))["traumas"] == [
        {"name": "半月板", "category": "physical", "severity": 2, "private": True}
    ]
    assert (await w.sheet("小晴"))["traumas"] == [
        {"name": "", "category": "mental", "severity": 2, "private": True}
    ]

    # 3: each votes on the other three, in the order that they joined.
    await w.do(gm, "eotw vote")
    await taps(w, 11, vote(w, an, "==+", "+==", "==="))
    await vote(w, bo, "+-=", "+==", "===")
    await vote(w, qing, "--=", "==+", "===")
    await w.press(qing, "change")
    await w.press(qing, "next")
    on_xiong = await w.press(qing, "next")
    assert w.words("eotw-vote-raise", category=stat("mental")) not in on_xiong
    assert w.words("eotw-vote-lower", category=stat("social")) not in on_xiong
    assert w.words("eotw-vote-raise", category=stat("social")) in on_xiong
    closed = await vote(w, xiong, "=-=", "===", "===")
    assert w.words("eotw-deed-vote-closed") in closed.public
    assert closed.pinged == {an.id, bo.id, qing.id}

    # 4
    for player, name, feature in (
        (an, "logic", "很會猜"),
        (bo, "empathy", "愛現"),
        (qing, "vitality", "怕痛"),
    ):
        await w.press(player, stat(name))
        category, kind = {
            an: ("mental", "positive"),
            bo: ("social", "negative"),
            qing: ("physical", "negative"),
        }[player]
        owed = w.words("button-add-what", what=w.words(f"eotw-owed-{kind}", category=stat(category)))
        await w.fill(player, await w.press(player, owed), name=feature)
    assert [await values(w, name) for name in ("安安", "柏宇", "小晴", "大雄")] == [
        "323322",
        "432233",
        "233324",
        "225511",
    ]
    assert {"name": "很會猜", "category": "mental", "kind": "positive"} in (await w.sheet("安安"))["features"]

    # 5-7: a request. 小晴 ticks her trauma.
    asked = await w.do(gm, "eotw ask", stat="willpower", difficulty=2)
    calm = await taps(w, 2, w.press(an, "roll", on=asked), w.press(an, "roll", rolls="1456 46"))
    assert f"{success} · {w.words('successes', count=1)} · 安安\n" in calm.public
    await w.press(qing, "roll", on=asked)
    await w.pick(qing, w.words("eotw-trauma-private", category=stat("mental")))
    shaken = await w.press(qing, "roll", rolls="4456 123")
    assert failure in shaken
    assert track("mental", "0 → 3") in shaken
    await w.press(xiong, "roll", on=asked)
    steady = await w.press(xiong, "roll", rolls="123356 34")
    assert w.words("successes", count=4) in steady
    assert track("mental", "0 → 1") in steady
    await w.press(gm, "skip", on=asked)

    # 8
    await w.do(gm, "stress", who="小晴", category="mental", amount=22)
    assert (await w.sheet("小晴"))["status"] == "clinging"
    assert track("mental", "9 → 3") in await w.do(gm, "undo")
    assert track("mental", "3 → 4") in await w.do(gm, "stress", who="小晴", category="mental", amount=2)

    # 9-10
    await w.do(gm, "eotw npc", name="殭屍", stats="3", damage=2, limit=3, count=3)
    await w.do(gm, "eotw fight", action="start", first="players")
    await w.do(bo, "eotw gear", name="滅火器", damage=2, dice=-1)
    await w.do(bo, "eotw gear", name="安全帽", armor=1)
    knee = next(iter((await w.suggest(bo, "eotw attack", "using")).values()))
    swing = {"difficulty": 1, "weapon": "滅火器", "using": f"系籃,{knee}"}
    first = await w.do(bo, "eotw attack", target="殭屍 1", push=True, **swing, rolls="1234566 2556")
    assert (await w.sheet("殭屍 1"))["status"] == "out"
    assert track("physical", "0 → 1") in first

    # 11-12: a miss from the board, and its correction.
    await w.press(an, "attack")
    await w.pick(an, "殭屍 2")
    await w.pick(an, "雨傘")
    await w.pick(an, w.words("difficulty", difficulty=1))
    miss = await w.press(an, "roll", rolls="2456 2")
    assert "💨" in miss
    corrected = await w.fill(gm, await w.more(gm, "correct", on=miss), minus="+1", rolls="3")
    assert "~~(2)~~ 4 5 6" in corrected
    assert await w.stress("安安") == (1, 0, 0)
    assert await w.stress("殭屍 2") == (0, 0, 0)

    # 13
    await w.do(xiong, "eotw test", difficulty=1)
    await w.pick(xiong, stat("vitality"))
    await w.press(xiong, "ask-for-help")
    await taps(w, 2, w.press(qing, "help"))
    assert w.words("successes", count=1) in await w.press(xiong, "roll", rolls="1346 4")

    # 14-16
    bite = {"target": "柏宇", "difficulty": 1}
    assert track("physical", "1 → 5") in await w.do(gm, "eotw attack", who="殭屍 2", **bite, rolls="1236 6")
    assert track("physical", "5 → 7") in await w.do(gm, "eotw attack", who="殭屍 3", **bite, rolls="1345 5")
    assert w.words("board-title", round=2) in await w.press(gm, "next-round")
    assert track("physical", "7 → 8") in await w.do(
        bo, "eotw attack", target="殭屍 2", **swing, rolls="345566 112"
    )
    assert (await w.sheet("殭屍 2"))["status"] == "out"

    # 17-19
    assert (await w.do(an, "eotw sprint", difficulty=1, rolls="356 5")).pinged == {gm.id}
    assert track("physical", "1 → 2") in await w.press(gm, w.words("eotw-stumble-strained"))
    full = await w.do(gm, "eotw attack", who="殭屍 3", **bite, rolls="1225 5")
    assert track("physical", "8 → 9") in full
    assert full.pinged == {bo.id}
    await w.restart()
    await w.press(bo, "cling", rolls="2456")
    sheet = await w.sheet("柏宇")
    assert (sheet["status"], sheet["stress"]["physical"], sheet["traumas"][-1]["severity"]) == ("out", 3, 3)

    # 20
    await w.press(gm, "end-fight")
    await w.press(an, "check-wounds")
    await w.press(an, w.words("button-convert", category=stat("physical")))
    await w.do(qing, "trauma convert", category="mental", name="惡夢")
    warned = await w.do(bo, "trauma convert", category="physical")
    assert w.words("eotw-third-trauma", category=stat("physical")) in warned.private
    await w.press(bo, "cancel")
    after = [await w.sheet(name) for name in ("安安", "小晴", "柏宇")]
    assert [
        (s["status"], sum(s["stress"].values()), [t["severity"] for t in s["traumas"]]) for s in after
    ] == [
        ("active", 0, [1]),
        ("active", 0, [2, 2]),
        ("active", 3, [2, 3]),
    ]

    # 21
    await w.do(gm, "trauma treat", who="安安", trauma="physical 1", plus=1)
    due = await w.do(gm, "eotw time", days=7)
    assert w.words("eotw-clock-due", day=1) in due
    assert w.words("eotw-recoveries", passed=1, tests=2) in await w.press(an, "roll", rolls="3456 1356")
    assert (await w.sheet("安安"))["traumas"] == []

    # 22
    await w.do(gm, "eotw advance", who="柏宇", positive="系籃", negative="衝動")
    await w.press(bo, stat("dexterity"))
    await w.press(gm, stat("mental"))
    await w.do(gm, "eotw advance", who="安安", positive="很會躲", negative="體力差")
    await w.press(gm, "confirm")  # It is one character from 很會猜, which she has.
    await w.press(gm, stat("physical"))
    await w.press(an, stat("dexterity"))
    stayed = await w.do(gm, "eotw advance", who="大雄", positive="記性好", negative="膽小")
    assert w.words("eotw-cannot-move", category=stat("mental")) in stayed
    await w.press(gm, stat("social"))
    assert [await values(w, name) for name in ("柏宇", "安安", "大雄")] == ["532233", "223322", "225511"]
    assert {"name": "衝動", "category": "mental", "kind": "negative"} in (await w.sheet("柏宇"))["features"]
    assert "半月板" not in w.seen_by(gm) + w.seen_by(an) + (await w.do(gm, "campaign export")).everything
