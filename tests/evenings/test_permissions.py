"""Every command and every button, tried by an outsider, by another player, and by the GM of another table."""

import pytest

from tests.support.replies import controls_of

# What each may do to their own things, or to nobody's. Anything else must be refused.
OPEN_COMMANDS = {
    "campaign show",
    "cast",
    "char create",
    "char import",
    "char use",
    "char show",
    "char export",
    "log show",
    "log export",
    "log dice",
    "session replay",
    "roll",
    "me language",
    "me export",
    "me forget",
    "help",
    "risus odds",
    "eotw odds",
}
AS_ANOTHER_PLAYER = {
    "risus": [
        "/campaign start game:risus",
        "/campaign settings name:Mine",
        "/campaign settings approve:True",
        "/campaign end",
        "/campaign export",
        "/session start",
        "/session end",
        "/char edit who:Ronin",
        "/say text:Hello who:Ronin",
        "/char leave who:Ronin",
        "/char delete name:Ronin",
        "/char status who:Ronin status:out",
        "/trait who:Ronin trait:Sword change:-1",
        "/adjust changes:Ronin Sword -1",
        "/adjust changes:Ronin Coin -1",
        "/undo",
        "/risus roll trait:Sword who:Ronin",
        "/pump extra:1 trait:Sword who:Ronin",
        "/team trait:Sword who:Ronin",
        "/risus ask",
        "/risus attack target:Chief trait:Sword who:Ronin",
        "/risus defense trait:Sword who:Ronin",
        "/risus heal target:Luna trait:Sword who:Ronin",
        "/risus fight action:next",
        "/risus fight action:end",
        "/risus fight action:add who:Chief",
        "/risus fight action:remove who:Chief",
        "/risus npc name:Mine traits:A 1",
        "/risus rest hours:8",
        "/risus reward name:Mine who:Ronin",
        "/risus reward name:Mine who:all",
        "/risus reward name:Coin remove:True who:Ronin",
        "/risus rules dice:30",
    ],
    "eotw": [
        "/eotw test stat:logic who:Ann",
        "/stress who:Ann category:mental amount:1",
        "/stress who:Ghoul",
        "/adjust changes:Ann mental +1",
        "/trauma add who:Ann category:mental severity:1",
        "/trauma remove who:Ann trauma:social 1",
        "/trauma convert category:mental who:Ann",
        "/trauma treat who:Ann trauma:social 1",
        "/trauma recover who:Ann",
        "/eotw ask stat:logic",
        "/eotw attack target:Ghoul who:Ann",
        "/eotw sprint who:Ann",
        "/eotw fight action:next",
        "/eotw fight action:end",
        "/eotw fight action:add who:Ghoul",
        "/eotw fight action:remove who:Ghoul",
        "/eotw scene",
        "/eotw npc name:Mine stats:3",
        "/eotw gear name:Gun who:Ann",
        "/eotw gear name:Rope who:Ann to:Ben",
        "/eotw feature name:Odd category:mental kind:negative who:Ann",
        "/eotw vote",
        "/eotw time days:1",
        "/eotw advance who:Ann positive:Fast negative:Tires",
        "/eotw rules pool:one",
    ],
}
# Buttons that anyone may press for themselves: they open something, or change only what is their own.
OPEN_VERBS = {
    "adjust.open",
    "adjust.save",
    "join",
    "char.create",
    "char.pick",
    "char.show",
    "char.use",
    "campaign.copy",
    "campaign.rules",
    "campaign.show",
    "campaign.start",
    "cast.list",
    "cast.edit",
    "cast.save",
    "cast.export",
    "handout.list",
    "import.answer",
    "import.open",
    "import.save",
    "confirmation.cancel",
    "help",
    "live.page",
    "board",
    "log.page",
    "log.pick",
    "session.replay",
    "me.language",
    "risus.odds",
    "eotw.odds",
    "eotw.tracks",
    "more",
    "roll.again",
    "risus.again.dice",
    "eotw.again.value",
}
PLAYERS_VERBS = {
    "fight.join",
    "nudge",
    "table.take",
    "risus.again",
    "risus.again.heal",
    "eotw.again",
    "risus.team.help",
    "risus.board.attack",
    "risus.board.heal",
    "risus.board.withdraw",
    "eotw.help.give",
    "eotw.wounds",
    "eotw.board.attack",
    "eotw.board.test",
    "eotw.board.sprint",
    "eotw.advance.all",
    "eotw.advance.pick",
    "eotw.advance.type",
    "eotw.ballot",
    "eotw.ballot.mark",
    "eotw.vote.decline.ask",
}


async def busy_risus_table(w):
    """Leaves one of everything waiting, all of it Amy's or the GM's."""
    gm, amy = w.gm, w.amy
    await w.do(gm, "campaign start", game="risus")
    await w.do(w.bob, "char import", text="Name: Luna\nHerbs 4")
    await w.do(amy, "char import", text="Name: Titan\nSmash 9")
    await w.do(amy, "char import", text="Name: Ronin\nSword 3, Running 5")
    for step in ("start", "end", "start", "start"):
        await w.do(gm, f"session {step}")
    await w.press(gm, "reward")
    await w.do(gm, "risus fight")
    await w.do(gm, "risus npc", name="Chief", traits="Axe 4, Plate 2")
    for name in ("Coin", "Coin purse"):
        await w.do(gm, "risus reward", name=name, effect="reroll", who="Ronin")
    await w.do(gm, "trait", who="Ronin", trait="Running", change="+1", full=True)
    await w.do(amy, "adjust", changes="Rope +1")
    await w.do(amy, "char show")
    await w.press(amy, "give")
    await w.do(amy, "char show")
    await w.do(gm, "cast", file=("cast.txt", b"# Ambush\nThug: Club 2\n! Map: North\n? Loot: Gem"))
    await w.do(gm, "cast", encounter="Ambush")
    await w.pick(gm, "Map")
    await w.press(gm, "show-some")
    await w.press(gm, "Ronin")
    await w.press(gm, "draw", rolls="1")
    await w.do(gm, "cast", encounter="Ambush")
    await w.do(gm, "risus ask", who="Ronin")
    for doubtful in ("Sword 2", "secret Sword 2"):
        await w.chat(amy, f"{w.env.bot.user.mention} {doubtful}")
    await w.do(amy, "risus heal", target="Luna", trait="Sword", rolls="111")
    await w.press(gm, "more")
    await w.do(amy, "team", trait="Sword")
    for attacker, defender in ((amy, "Chief"), (gm, "Ronin")):
        await w.do(
            attacker,
            "risus attack",
            target=defender,
            trait="none",
            bonus=1,
            **{"who": "Chief"} if attacker is gm else {},
        )
        await w.press(gm, "defend")
        await w.press(gm, "No trait", rolls="66 1")
    await w.do(gm, "risus attack", who="Chief", target="Ronin", trait="Axe")
    await w.press(amy, "defend")
    await w.press(amy, "help")
    await w.do(amy, "char import", text="Name: Squire\nSpear 2")
    await w.press(amy, "help")
    for line in (
        "/risus roll",
        "/risus attack target:Chief",
        "/risus heal target:Luna",
        "/char delete name:Ronin",
        "/char show",
        "/me forget",
        "/char create where:here",
    ):
        await w.type(amy, line)
    await w.chat(amy, f"{w.env.bot.user.mention} Draft")
    await w.press(amy, "skip")
    await w.chat(amy, f"{w.env.bot.user.mention} Imp 3")
    await w.do(amy, "risus roll", trait="Sword", who="Ronin", secret=True, rolls="111")
    await w.do(gm, "campaign show")
    await w.press(gm, "ask-roll")
    await w.do(gm, "campaign show")
    await w.do(gm, "campaign end")
    assert "Cancel" in await w.do(amy, "roll", dice="Ronin Running vs 1 vs 2")


async def busy_eotw_table(w):
    gm, amy = w.gm, w.amy
    await w.do(gm, "campaign start", game="eotw")
    await w.do(w.bob, "char import", text="Name: Ben\n432232\nPhysical: +Tall")
    await w.do(amy, "char import", text="Name: Dying\n324322")
    await w.do(amy, "char import", text="Name: Ann\n324322\nPhysical: +Fast -Tires\nTraumas: Social: a; b")
    await w.do(gm, "eotw npc", name="Ghoul", stats="3")
    await w.do(gm, "eotw vote")
    await w.press(w.bob, "vote")
    for category in ("Physical ▼", "Mental keep", "Social keep") * 2:
        await w.press(w.bob, category)
    await w.press(gm, "close-vote")
    await w.press(gm, "confirm")
    await w.press(amy, "Dexterity")
    await w.do(amy, "char import", text="Name: Late\n324322\nAge: 30")
    await w.do(amy, "char use", name="Ann")
    await w.do(gm, "eotw vote")
    await w.press(w.bob, "vote")
    await w.do(amy, "eotw sprint", rolls="666")
    await w.do(gm, "eotw scene")
    await w.do(amy, "stress", category="social", amount=1)
    await w.press(amy, "check-wounds")
    await w.do(amy, "trauma convert", category="social")
    await w.do(gm, "eotw fight")
    await w.do(gm, "eotw fight", action="start")
    await w.do(gm, "eotw advance", who="Ann", positive="Fast", negative="Rash")
    for step in ("start", "end"):
        await w.do(gm, f"session {step}")
    await w.press(amy, "advance")
    await w.fill(amy, await w.press(amy, "new-feature"), positive="Kind", negative="Shy")
    for name in ("Rope", "Rope ladder"):
        await w.do(amy, "eotw gear", name=name)
    await w.do(amy, "char show")
    await w.press(amy, "give")
    await w.do(amy, "char show")
    await w.do(gm, "trauma treat", who="Ann", trauma="social 1")
    await w.do(gm, "eotw time", days=7)
    await w.do(gm, "stress", who="Dying", category="mental", amount=9)
    await w.do(gm, "eotw ask", stat="logic", who="Ann")
    await w.press(amy, "roll")
    await w.press(amy, "ask-for-help")
    await w.press(amy, "adjust")
    await w.do(amy, "eotw test")


async def intruders(w):
    await w.do(w.dan, "campaign start", game="risus", at=w.guild.create_text_channel("other"))
    return {"another player": w.bob, "an outsider": w.cat, "another table's GM": w.dan}


@pytest.mark.parametrize(("game", "set_up"), [("risus", busy_risus_table), ("eotw", busy_eotw_table)])
@pytest.mark.slow
async def test_nobody_else_can_use_a_gms_or_a_players_commands_or_buttons(world, game, set_up):
    w, refusals = world, []
    await set_up(w)
    others = await intruders(w)
    controls = {
        control["custom_id"]: (message, control)
        for message in w.messages()
        for control in controls_of(message)
    }
    card = w.find(w.cat, "join")[0]
    before = await w.database()
    w.watch_refusals(refusals.append)

    async def is_refused(action):
        refusals.clear()
        return not (await action).public and len(refusals) == 1

    tried = set()
    for who, actor in others.items():
        assert await is_refused(w.do(actor, "campaign gm", user=actor))
        for line in AS_ANOTHER_PLAYER[game]:
            assert await is_refused(w.type(actor, line)), (who, line)
        for custom_id, (_, control) in controls.items():
            verb = custom_id.split(":")[0]
            tried.add(verb)
            if verb not in OPEN_VERBS and not (actor is w.bob and verb in PLAYERS_VERBS):
                values = {"values": [control["options"][0]["value"]]} if "options" in control else {}
                assert await is_refused(w.press_id(actor, card, custom_id, **values)), (who, custom_id)
                for twin in TWINS.get(verb, []):
                    tried.add(twin)
                    assert await is_refused(w.press_id(actor, card, twin + custom_id.removeprefix(verb))), (
                        who,
                        twin,
                    )
    assert await w.database() == before
    other_game = {"risus": "eotw.", "eotw": "risus."}[game]
    expected = {
        verb for verb in w.env.bot.dispatcher.routes.presses if verb.startswith("eotw.") or game == "risus"
    }
    assert {verb for verb in expected - tried - OPEN_VERBS if not verb.startswith(other_game)} == set()


# Forms and page turns that no card shows just now, each tried with the id of the button that leads to it.
TWINS = {
    "things.open": ["eotw.give"],
    "things.pick": ["eotw.give.pick"],
    "things.do": ["eotw.give.to"],
    "ask.open": ["risus.rest", "session.start.open", "session.start"],
    "eotw.recover": ["eotw.scene", "eotw.time", "eotw.treat", "eotw.vote.open"],
    "risus.reward.item": ["risus.reward.give"],
    "risus.team.cancel": ["risus.team.leave"],
    "correct": ["correct.save"],
    "line.answer": ["line.show"],
    "ask.correct": ["ask.correct.save"],
    "risus.board.withdraw": ["risus.withdraw.confirm"],
    "risus.end": ["fight.remove"],
    "cast.delete": ["cast.remove-picture", "cast.show"],
    "edit.open": ["edit.save", "profile.open", "profile.save", "portrait.remove"],
    "cast.handout": ["handout.show", "handout.whom", "handout.hand"],
    "say.open": ["say.save"],
    "eotw.vote.close.ask": ["eotw.vote.close"],
    "eotw.vote.decline.ask": ["eotw.vote.decline"],
    "campaign.end": ["campaign.export", "campaign.takeover"],
    "draft.answer": ["draft.save", "draft.skip", "draft.ideas", "draft.sheet"],
    "eotw.advance.type": ["eotw.advance.type.save"],
    "eotw.recover.skip": ["eotw.recover.all"],
    "eotw.start": ["eotw.start.first", "eotw.start.roller"],
    "risus.picker.set": ["risus.picker", "risus.picker.say.save"],
    "eotw.builder.set": [
        "eotw.builder",
        "eotw.help.ask",
        "eotw.builder.say.save",
        "eotw.builder.weapon",
        "eotw.builder.question",
    ],
}


async def test_every_command_is_open_to_all_or_tried_above(world):
    tried = {
        line.split(":")[0].rpartition(" ")[0] if ":" in line else line
        for lines in AS_ANOTHER_PLAYER.values()
        for line in lines
    }
    assert {f"/{path}" for path in world.commands().keys() - OPEN_COMMANDS - {"campaign gm"}} == tried
