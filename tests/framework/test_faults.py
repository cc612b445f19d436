"""The faults that users report in other dice bots."""

import json
import re

import pytest

from tests.support.replies import raw_text

AWKWARD = "*a*_b_`c`||d|| [e](https://f.g) <@1>"


async def test_users_text_shows_as_typed_and_pings_nobody(risus):
    sheet = {
        "game": "risus",
        "name": AWKWARD,
        "description": "# big\n> quote",
        "traits": [{"name": AWKWARD, "dice": 2}],
    }
    await risus.do(risus.cat, "char import", text=json.dumps(sheet))
    rolled = await risus.do(risus.cat, "pump", extra=1, trait=AWKWARD, note="@everyone <@&5>", rolls="111")
    assert r"\*a\*\_b\_\`c\`\|\|d\|\| \[e\](https\://f.g) \<@1>" in raw_text(rolled.messages[0])
    assert f"▸ {AWKWARD}: {AWKWARD} 2 → 1" in rolled
    assert rolled.pinged == set()
    assert "\\# big\n\\> quote" in raw_text((await risus.do(risus.cat, "char show")).messages[0])
    assert f"{AWKWARD} 1 · " in await risus.do(risus.cat, "risus roll")
    assert (await risus.sheet(AWKWARD))["name"] == AWKWARD


async def test_an_interaction_delivered_twice_counts_once_even_across_a_restart(risus):
    await risus.do(risus.amy, "pump", extra=1, trait="Running", rolls="111111")
    await risus.deliver_again()
    await risus.restart()
    await risus.deliver_again()
    assert (await risus.traits("Ronin"))["Running"] == 4


@pytest.mark.slow
async def test_two_hundred_simultaneous_changes_to_one_sheet_all_count(risus):
    await risus.do(risus.amy, "risus reward", name="Arrows", bonus=1, uses=500)
    risus.dice.otherwise, risus.seconds_apart = 4, 0
    gms = [risus.gm, risus.bob, risus.cat, risus.dan]
    for gm in gms[1:]:
        await risus.do(risus.gm, "campaign gm", user=gm)
    await risus.at_once(
        gm.slash(risus.channel, "risus roll", who="Ronin", trait="Sword", item="Arrows")
        for gm in gms
        for _ in range(50)
    )
    assert (await risus.sheet("Ronin"))["items"][0]["uses"] == 300


async def test_a_roll_whose_reply_failed_is_in_the_log(risus):
    risus.env.inject_error("POST", "/interactions/*/callback", status=500)
    risus.dice.load("1111")
    await risus.amy.slash(risus.channel, "pump", extra=1, trait="Sword")
    assert "Sword 3 → 2" in await risus.do(risus.amy, "log show")


async def test_a_bug_gets_an_apology_with_a_reference_that_is_in_the_log(risus, monkeypatch):
    def broken(sheet, pool):
        raise ValueError(sheet.name)

    await risus.do(risus.amy, "pump", extra=1)
    monkeypatch.setattr("bot.rules.risus.checks.pay_pump", broken)
    risus.expects_errors = True
    for action in (
        risus.refused(risus.amy, "pump", extra=1, trait="Sword", rolls="1111"),
        risus.press_refused(risus.amy, "Sword", rolls="1111"),
    ):
        reference = re.search(r"reference: (\w+)", (await action).private)[1]
        logged = risus.errors.records.pop().getMessage()
        assert reference in logged
        assert "Ronin" not in logged


async def test_a_flood_is_refused_politely_and_only_its_sender(risus):
    risus.seconds_apart = 10
    await risus.do(risus.bob, "roll", dice="1")
    risus.seconds_apart = 0
    results = await risus.at_once(risus.amy.slash(risus.channel, "roll", dice="1") for _ in range(61))
    assert [result.response.ephemeral for result in results] == [False] * 60 + [True]
    assert "60 commands in 10 seconds" in await risus.refused(risus.amy, "roll", dice="1")
    assert (await risus.do(risus.bob, "roll", dice="1")).public
    risus.seconds_apart = 10
    assert (await risus.do(risus.amy, "roll", dice="1")).public


async def test_an_id_from_another_table_is_refused(risus):
    await risus.do(risus.amy, "pump", extra=1, trait="Sword", rolls="1111")
    await risus.press(risus.gm, "more")
    _, theirs = risus.find(risus.gm, "undo")
    home, risus.channel = risus.channel, risus.guild.create_text_channel("other")
    await risus.do(risus.gm, "campaign start", game="risus")
    message, join = risus.find(risus.gm, "join")
    verb, _, *rest = theirs["custom_id"].split(":")
    relabelled = ":".join([verb, join["custom_id"].split(":")[1], *rest])
    for custom_id, cause in (
        (theirs["custom_id"], "another table"),
        (relabelled, "no longer in this table"),
        ("x", "do not know"),
    ):
        assert cause in (await risus.press_id(risus.gm, message, custom_id)).private
    assert (await risus.traits("Ronin", at=home))["Sword"] == 2


async def test_a_card_that_was_deleted_is_posted_again(risus):
    board = await risus.do(risus.gm, "risus fight", action="start")
    risus.env.backend.delete_message(risus.channel.id, board.messages[0].id)
    assert "🚪 ~~Luna~~" in (await risus.do(risus.gm, "char status", who="Luna", status="out")).public


def long(label, length=60):
    return f"{label}".ljust(length, "*")


async def every_page(world, actor, reply):
    text = reply.text
    while "▶" in reply:
        reply = await world.press(actor, "▶")
        text += reply.text
    return text


@pytest.mark.parametrize("language", ["en", "zh-TW"])
@pytest.mark.slow
async def test_the_fullest_risus_sheet_and_table_fit(world):
    w = world
    traits = [{"name": long(f"t{n}"), "dice": 15, "note": long(n, 300)} for n in range(10)]
    items = [
        {"name": long(f"i{n}"), "bonus": 1, "note": long(n, 300), "source": long(n, 300)} for n in range(50)
    ]
    sheet = {
        "game": "risus",
        "name": long("P"),
        "description": long("d", 1000),
        "traits": traits,
        "items": items,
    }
    await w.do(w.gm, "campaign start", game="risus", name=long("c"))
    await w.do(w.amy, "char import", file=("a.json", json.dumps(sheet).encode()))
    await w.press(w.gm, "admit")
    npc_traits = ",".join(f"{trait['name']} 15" for trait in traits)
    await w.do(w.gm, "risus npc", name=long("N", 57), traits=npc_traits, count=47)
    await w.do(w.gm, "risus npc", name=long("M", 57), traits=f"{long('x')} 15", count=12)
    assert w.words("what-seats") in await w.refused(w.gm, "risus npc", name="One more", traits="a 1")
    assert long("i49") in await every_page(w, w.amy, await w.do(w.amy, "char show"))
    assert f"{long('M', 57)} ×12" in await every_page(w, w.gm, await w.do(w.gm, "campaign show"))
    form = await w.do(w.amy, "char edit")
    assert w.words("nothing-changed") in await w.fill(w.amy, form)
    await w.do(w.gm, "risus ask", who=long("P"))
    assert long("i49") in await every_page(w, w.amy, await w.press(w.amy, "roll"))
    await w.pick(w.amy, "i49")
    await w.press(w.amy, "◀")
    await w.pick(w.amy, "i0*")
    assert long("i49") in await w.press(w.amy, "t0", rolls="1" * 17)
    w.dice.otherwise = 4
    targets = ",".join(f"{long('M', 57)} {n}" for n in range(1, 13))
    attack = await w.do(w.amy, "risus attack", target=targets, trait="t0", pump=14)
    assert attack.everything.count(f"{long('x')} 15") + attack.everything.count("\\* 15") >= 12
    assert f"{long('M', 57)} ×12" in await every_page(w, w.amy, await w.do(w.amy, "risus fight"))
    assert f"{long('M', 57)} 12" in await every_page(w, w.amy, await w.press(w.amy, "attack"))
    assert (await w.do(w.gm, "log show")).private
    assert len(await w.suggest(w.gm, "trait", "who")) == 25


@pytest.mark.parametrize("language", ["en", "zh-TW"])
@pytest.mark.slow
async def test_the_fullest_sheet_of_the_end_of_the_world_fits(world):
    w = world
    sheet = {
        "game": "eotw",
        "name": long("P"),
        "characteristics": dict.fromkeys(
            ("dexterity", "vitality", "logic", "willpower", "charisma", "empathy"), 3
        ),
        "features": [{"name": long(f"f{n},"), "category": "mental", "kind": "positive"} for n in range(50)],
        "equipment": [{"name": long(f"g{n},"), "dice": -1, "damage": 9, "armor": 2} for n in range(50)],
        "traumas": [
            {"name": long(c), "category": c, "private": False} for c in ("physical", "mental", "social") * 3
        ],
    }
    await w.do(w.gm, "campaign start", game="eotw")
    await w.do(w.amy, "char import", file=("a.json", json.dumps(sheet).encode()))
    assert long("g49,") in await every_page(w, w.amy, await w.do(w.amy, "char show"))
    for section in ("basics", "features", "equipment", "traumas"):
        await w.do(w.amy, "char edit")
        assert w.words("nothing-changed") in await w.fill(
            w.amy, await w.press(w.amy, w.words(f"section-{section}"))
        )
    await w.do(w.amy, "eotw test")
    assert long("g49,") in await every_page(w, w.amy, await w.pick(w.amy, w.words("choice-logic")))
    await w.pick(w.amy, "g49")
    assert long("g49,") in await w.press(w.amy, "roll", rolls="1111 1")
