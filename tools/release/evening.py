"""An evening of each game that stores something of every kind, and stops with much still waiting."""

from pathlib import Path

from tests.support.pictures import upload

THREADS = {"cellar": "channel", "tunnel": "train"}  # Each with its parent.
RONIN = """Name: Ronin
Description: 浪人, with no master
[Sword 3] notched
[Running 5]
[Gossip 4]"""
LUNA = "姓名：露娜\n[Imp 5] (summon)\n[Prayer 4]\n[Herbs 4]"
ANN = """Name: Ann
3 2 4 3 2 2
Physical: +Fast, -Tires
Mental: +Lore
Equipment: Rope, Pistol ×6 (damage 2), Shotgun (damage 4, dice +2, negative 1)
Traumas: Social: Shunned (severity 1, public)
Age: 30"""
BEN = "Name: Ben\n4 3 2 2 3 2\nEquipment: Helmet (armor 1), 斧頭 (damage 2, dice -1)\nTraumas: Mental: Grief"
GUARD = "[NPC]\nName: Porter\n3 2 4 3 2 2"
CASTS = {
    "risus": """# Street
> They run once the chief falls.
Thug ×2: Club 2
Chief: Axe 4, Plate 2
> 怕火
Constable (ally): Truncheon 3

# Cellar
Rat: Gnaw 1

# Study
Butler
! Diary: 最後一頁被撕掉了。
> A forgery.
! Notice: No dice after midnight.
? Drawer: Brass key, Candle ×3, nothing""",
    "eotw": """# Platform
> The doors are jammed.
Zombie ×2: 2, damage 1, limit 3
Guard (ally): 3 2 4 3 2 2, armor 1
> 已經被咬了

# Tunnel
Dog: 1
站務員
! Timetable: No trains today.
? Locker: Flare (damage 1, 2 uses), Crackers ×2""",
}


async def play(w):
    """Returns the files that were exported, by path."""
    w.train = w.guild.create_text_channel("train")
    for name, parent in THREADS.items():
        setattr(w, name, await w.thread(name, getattr(w, parent)))
    tavern = w.channel
    await _risus_last_week(w)
    await _risus_tonight(w)
    await _things_and_changes(w)
    await _scene(w)
    files = await _exports(w, "risus", {"Ronin": w.amy, "露娜": w.bob, "Constable": w.gm})
    w.channel = w.train
    await _eotw_last_week(w)
    await _eotw_tonight(w)
    files |= await _exports(w, "eotw", {"Ann": w.amy, "Ben": w.bob, "Guard": w.gm})
    w.channel = tavern
    await _drafts(w)
    await _draft_in_the_channel(w)
    return files


async def _prepare(w, game, name):
    await w.do(w.gm, "campaign start", game=game, name=name)
    await w.do(w.gm, "cast", file=("cast.txt", CASTS[game].encode()))


async def _risus_last_week(w):
    gm, amy, bob = w.gm, w.amy, w.bob
    await w.do(gm, "campaign start", game="risus", name="A false start")
    await w.do(gm, "campaign end")
    await w.press(gm, "confirm")
    await _prepare(w, "risus", "The Fort")
    await w.do(gm, "risus rules", helpers=4)
    await w.do(amy, "me language", language="en")
    await w.do(amy, "char import", text=RONIN)
    await w.do(bob, "char import", text=LUNA)
    await w.do(gm, "session start", title="The Mill")
    await w.do(amy, "pump", trait="Gossip", extra=1, difficulty=2, rolls="65111")
    await w.do(amy, "roll", dice="3d6kh2+1", note="For the road", rolls="246")
    await w.do(gm, "roll", dice="1d6", secret=True, rolls="3")
    await w.do(bob, "risus heal", target="Ronin", trait="Prayer", rolls="1111")
    await w.do(bob, "team", trait="Herbs")
    await w.press(bob, "cancel")
    await w.do(gm, "risus reward", name="Coin", effect="reroll", uses=2, who="Ronin")
    await w.do(bob, "roll", dice="choice[left, 右]", rolls="1")
    await _guest_who_is_forgotten(w)
    await w.do(gm, "risus ask", who="Ronin", difficulty=4)  # Play moves on without an answer.
    await w.do(gm, "session end", recap="The mill burned.")
    await w.press(gm, "reward")
    w.wait(7 * 24 * 60)


async def _guest_who_is_forgotten(w):
    guest = w.member("Eve")
    await w.do(guest, "char import", text="Name: Drifter\nWalking 3")
    await w.do(guest, "risus roll", trait="Walking", rolls="123")
    await w.do(guest, "me forget")
    await w.press(guest, "confirm")


async def _risus_tonight(w):
    gm, amy, bob = w.gm, w.amy, w.bob
    await w.do(gm, "session start", title="The Street")
    await w.do(w.dan, "char import", text="Name: Titan\nSmash 9")  # Waits to be admitted.
    await w.do(gm, "cast", encounter="Street")
    await w.press(gm, "cast-fight")
    await w.do(gm, "cast", encounter="Cellar", at=w.cellar)
    await w.press(gm, "cast-fight")
    await w.do(gm, "trait", who="Chief", trait="Plate", change="-1")
    await w.do(bob, "risus defense", trait="Herbs")
    await w.do(gm, "risus attack", who="Thug", target="露娜", trait="Club", rolls="66 1111 11 111")
    await w.do(gm, "risus attack", who="Chief", target="Ronin", trait="Axe")
    await w.press(amy, "defend")
    await w.press(amy, "No trait", rolls="6611 1")
    await w.press(amy, "Running")
    await w.do(gm, "risus attack", who="Chief", target="Ronin", trait="Axe")
    await w.do(bob, "team", trait="Prayer", difficulty=2)
    await w.do(amy, "risus roll", trait="Sword", difficulty=1, rolls="111")
    await w.do(gm, "risus ask", who="露娜", difficulty=3)
    await w.do(bob, "risus heal", target="Ronin")
    await w.do(gm, "campaign show")
    await w.press(gm, "ask-roll")


async def _things_and_changes(w):
    gm, amy, bob = w.gm, w.amy, w.bob
    await w.do(gm, "risus reward", name="Wand", who="Ronin")
    await w.do(gm, "undo")
    await w.do(gm, "risus reward", name="Charm", bonus=1, refills=True, who="Ronin")
    await w.do(amy, "risus reward", name="Rice x5")
    await w.do(amy, "risus reward", name="Rice", to="stash", uses=3)
    await w.do(amy, "risus reward", name="Ric")  # Waits to be told whether that is the rice.
    await w.do(gm, "adjust", changes="Thug 2 Club =0")
    await w.do(gm, "adjust", changes="露娜 Herbs full +1")  # Waits to be kept.
    await w.do(gm, "adjust", changes="Ronin Gosisp -1")  # Waits to be told which trait.
    await w.do(bob, "campaign show")


async def _scene(w):
    gm, amy = w.gm, w.amy
    await w.do(amy, "char edit", portrait=upload())
    await w.do(amy, "say", text="Who goes there?")
    for name, color in (("Study", "navy"), ("Butler", "gray"), ("Diary", "tan")):
        await w.do(gm, "cast", picture=upload((60, 40), color), **{"for": name})
    await w.do(gm, "cast", encounter="Study")
    await w.press(gm, "bring-in")
    await w.do(gm, "say", text="晚安。", who="Butler")
    await w.pick(gm, "Notice")
    await w.press(gm, "show-everyone")
    await w.do(gm, "cast", encounter="Study")
    await w.pick(gm, "Diary")
    await w.press(gm, "show-some")
    await w.press(gm, "Ronin")
    await w.do(gm, "roll", dice="Drawer", rolls="3")  # Waits to be taken.
    await w.do(amy, "char show")


async def _eotw_last_week(w):
    gm, amy, bob = w.gm, w.amy, w.bob
    await _prepare(w, "eotw", "The Last Train")
    await w.do(amy, "char import", text=ANN)
    await w.do(bob, "char import", text=BEN)
    await w.do(gm, "session start")
    await w.do(amy, "eotw test", stat="logic", difficulty=1, rolls="12666 5")
    await w.do(gm, "eotw scene")
    await w.do(amy, "eotw gear", name="Can x4", who="stash")
    await _traumas(w)
    await w.do(gm, "trauma treat", who="Ann")
    await w.do(gm, "eotw time", days=1)
    await w.do(gm, "session end", recap="The train stopped.")
    await w.do(gm, "eotw advance", who="Ben", positive="Calm", negative="Loud")
    await w.press(amy, "advance")
    await w.pick(amy, "Fast")
    await w.pick(bob, "Tires")
    w.wait(7 * 24 * 60)


async def _traumas(w):
    gm, bob = w.gm, w.bob
    await w.do(gm, "trauma add", who="Ben", category="physical", severity=1, name="Cut")
    await w.do(gm, "trauma treat", who="Ben")
    await w.do(gm, "eotw time", days=2)
    w.dice.otherwise = 6  # Both days' tests fail.
    await w.press(bob, "roll")
    w.dice.otherwise = None
    await w.do(bob, "char edit")
    form = await w.press(bob, "Traumas")
    await w.fill(bob, form, traumas=form.form["traumas"].replace("public", "private"))


async def _eotw_tonight(w):
    gm, amy, bob = w.gm, w.amy, w.bob
    await w.do(gm, "session start", title="The Platform")
    await w.do(gm, "eotw vote")
    await w.press(bob, "vote")
    await w.press(bob, "Physical ▲")
    await w.do(gm, "cast", encounter="Platform")
    await w.press(gm, "cast-fight")
    await w.press(gm, w.words("choice-npcs"))
    await w.do(gm, "eotw attack", who="Zombie", target="Ann", rolls="156 456")
    await w.press(gm, "next-side")
    await w.do(gm, "eotw ask", stat="willpower", who="Ben")
    await w.do(amy, "char show")
    await w.press(amy, "give")
    await w.do(amy, "eotw test", stat="vitality", rolls="166")
    await w.press(bob, "roll")
    await w.press(bob, "ask-for-help")
    await w.do(amy, "roll", dice="vitality Fats")
    await w.do(bob, "eotw gear", name="Helm", armor=2)  # Waits to be told whether that is the helmet.
    await w.do(w.cat, "char import", text=GUARD)  # Waits to be told that an NPC's sheet is meant.
    await w.do(gm, "cast", encounter="Tunnel", at=w.tunnel)
    await w.press(gm, "cast-fight")  # Waits to be told who goes first.


async def _drafts(w):
    asked = await w.do(w.cat, "char create", where="here")
    await w.chat(w.cat, "Tabby", answering=asked.messages[-1])
    await w.do(w.cat, "char create", where="dm")
    await w.press(w.cat.user, "skip")
    await w.dm(w.cat, "Claws 4")
    await w.do(w.dan, "char create", where="dm", at=w.train)
    for answer in ("Dana", "3 2 4 3 2 2", "+Quick, -Frail"):
        await w.dm(w.dan, answer)


async def _draft_in_the_channel(w):
    """It has answers to undo, and traits that wait for their dice."""
    asked = await w.do(w.bob, "char create", where="here")
    for answer in ("my name is Greta", "skip", "Cook 5", "Brawler, Singer"):
        asked = await w.chat(w.bob, answer, answering=asked.messages[-1])


async def _exports(w, game, owners):
    files = {}
    for name, owner in owners.items():
        files |= (await w.do(owner, "char export", who=name)).files
    await w.do(w.gm, "cast")
    for name, data in (await w.press(w.gm, "export")).downloads:
        files[f"cast{Path(name).suffix}"] = data
    return {f"{game}/{name}": data for name, data in files.items()}
