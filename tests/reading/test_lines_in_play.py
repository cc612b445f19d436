"""Lines in players' own words, at a table with friends and enemies.

After each arrow is what it means, in short. A question starts with "?", and lists its answers.
"""

import random
from dataclasses import replace

import pytest

from bot.errors import Refusal
from bot.reading.lines import Lexicon, Name, Seated, read, split_actors
from bot.reading.resemblance import gives_away
from bot.reading.vocabulary import words


def named(spellings):
    return tuple(Name(each, each) for each in spellings.split(","))


def group(name, count):
    members = tuple(f"{name} {number}" for number in range(1, count + 1))
    return [Seated(name, True, members=members), *(Seated(each, True) for each in members)]


FOES = [*group("Goblin", 3), *group("山賊", 2), *group("狼", 2), *group("Zombie", 2), *group("殭屍", 2)]
FOES += [Seated(name, True) for name in ("Wolf", "Bandit Chief", "店長")]
FRIENDS = [Seated("Ben", mention="<@7>"), *map(Seated, ("Ann", "Cleo", "甲", "柏宇", "小晴"))]
TABLE = [Seated("Ronin", is_actor=True), *FRIENDS, *FOES]
RISUS = Lexicon(
    named("Sword,Bow,Field Medic,Cook,Running,Haggling,Fire Magic,浪人劍客,弓,醫術,料理"),
    named("Lucky Coin,幸運符"),
    ("attack", "defend", "heal", "help"),
    ("pump",),
)
PRIVATE = ("fear of dogs", "鯨魚恐懼")
EOTW = Lexicon(
    named("Dexterity,Vitality,Logic,Willpower,Charisma,Empathy,敏捷,活力,邏輯,意志力,魅力,共感"),
    (
        *named("Basketball,Rope,Baseball bat,Shotgun,Flashlight,Lore,球棒,菜刀,手電筒,跑得快"),
        *(Name(name, f"mental {at}", whole_only=True, private=True) for at, name in enumerate(PRIVATE, 1)),
        *(Name(label, label, whole_only=True) for label in ("mental 1", "mental 2")),
    ),
    ("attack", "sprint", "cling", "recover", "help"),
    ("push", "unarmed", "helpers"),
)


def in_short(line):
    parts = [line.action, line.subject, *(f">{each}" for each in line.targets), *line.assets]
    parts += [f"&{each}" for each in line.helpers]
    parts += [
        f"{name}={value}"
        for name in ("difficulty", "pump", "plus", "minus")
        if (value := getattr(line, name))
    ]
    parts += [name for name in ("push", "unarmed", "secret") if getattr(line, name)]
    return " ".join(filter(None, parts)).replace("difficulty", "vs")


def meaning(text, lexicon, **how):
    try:
        reading = read(text, lexicon, TABLE, **how)
    except Refusal as refusal:
        return f"!{refusal.phrase.key}"
    if reading is None:
        return "talk"
    return (
        "? " + " | ".join(in_short(line) for _, line in reading.options)
        if reading.question
        else in_short(reading.line)
    )


def rows(table):
    return [tuple(row.split(" → ")) for row in table.strip().splitlines()]


RISUS_LINES = """
attack Wolf Sword pump 1 → attack Sword >Wolf pump=1
攻擊 狼 劍 → attack 浪人劍客 >狼
attack → attack
defend Bow → defend Bow
防禦 弓 → defend 弓
劍 擋下 → defend 浪人劍客
heal Ann Medic → heal Field Medic >Ann
治療 甲 醫術 → heal 醫術 >甲
help Cook → help Cook
協力 料理 → help 料理
（深呼吸）骰個醫術 → 醫術
I go for the wolf with my Sword → attack Sword >Wolf
用弓射狼1 → attack 弓 >狼 1
醫術 幫甲治療 → heal 醫術 >甲
Sword wolf → ? attack Sword >Wolf | check Sword
swing at goblin 2 w/ sword → attack Sword >Goblin 2
shoot Goblin1 → attack >Goblin 1
shoot the second goblin with my bow, pumping 2 → attack Bow >Goblin 2 pump=2
stab gob 3 → attack >Goblin 3
atack gobiln 2 swrod → attack Sword >Goblin 2
I draw my sword and slash at the chief → attack Sword >Bandit Chief
*draws blade* "Die!" attack the nearest goblin → attack >Goblin
attack goblins 1 and 3 with fire magic → attack Fire Magic >Goblin 1 >Goblin 3
attack all the goblins, fire magic → attack Fire Magic >Goblin 1 >Goblin 2 >Goblin 3
攻擊第二隻狼 弓 → attack 弓 >狼 2
用弓射第1名山賊 → attack 弓 >山賊 1
shoot the third of the goblins → attack >Goblin 3
我用弓轟兩隻狼 泵1 → attack 弓 >狼 1 >狼 2 pump=1
弓 攻擊2個山賊 → attack 弓 >山賊 1 >山賊 2
弓 攻擊三隻狼 → !line-which-of-them
attack the three goblins, Bow → attack Bow >Goblin 1 >Goblin 2 >Goblin 3
attack all 3 goblins → attack >Goblin 1 >Goblin 2 >Goblin 3
attack one of the goblins → attack >Goblin
attack two goblins → ? attack >Goblin 1 >Goblin 2 | attack >Goblin 1 >Goblin 3 | attack >Goblin 2 >Goblin 3
Bow both zombies → ? attack Bow >Zombie 1 >Zombie 2 | check Bow
Running vs 2, five goblins chase me → Running vs=2
attack everyone Sword → attack Sword >everyone
attack Goblin 7 → !name-unknown
attack the dragon with my Sword → ? attack Sword | check Sword
attack the wolf with my axe → ? attack >Wolf
hit it again → attack
stab him with my sword → attack Sword
ok im gonna shoot the wolf, bow, lucky coin → attack Bow >Wolf Lucky Coin
Sword attack on the wolf +1 → attack Sword >Wolf plus=1
The wolf snarls. I attack with Sword → attack Sword >Wolf
I attack the wolf to protect Ann, Sword → attack Sword >Wolf
Sword vs wolf → ? attack Sword >Wolf | check Sword
I hit Ben with my Sword → ? attack Sword >Ben | check Sword
Sword vs 2 I cut the rope → Sword vs=2
Running vs 2 to get away from the wolf → Running vs=2
haggle with the chief vs 2 → Haggling vs=2
Haggling I ask the goblin about the road → Haggling
Running "attack the wolf, Ann!" → Running
Cook vs 1 // attack wolf next turn → Cook vs=1
Cook # pump 2 → Cook
patch up Ann with medic → heal Field Medic >Ann
I patch Ben up, medic pump 1 → heal Field Medic >Ben pump=1
heal myself → heal >Ronin
heal <@7> medic → heal Field Medic >Ben
bandage Ann's arm (field medic) → heal Field Medic >Ann
medic Ann → ? heal Field Medic >Ann | help Field Medic >Ann | check Field Medic
I parry with my sword → defend Sword
the wolf attacks me, I dodge with Running → defend Running >Wolf
dodge! → defend
I defend with sword pump 1 → defend Sword pump=1
I'll help Ann with my cooking → help Cook >Ann
Ben attack Wolf → !not-yours
Sword Bow vs 2 → ? Sword vs=2 | Bow vs=2
Sword, no pump, vs 2 → Sword vs=2
Sword 2 → ? Sword vs=2 | Sword plus=2 | Sword
sword vs 2 lukcy coin → ? Sword Lucky Coin vs=2 | Sword vs=2
With a roar, I bring my sword down on the wolf → ? attack Sword >Wolf | check Sword
Haggling I offer to kill the wolf for 20 gold → ? attack Haggling >Wolf | check Haggling
Sword, I don't attack the wolf → Sword
attack wolf sword 2 pump → attack Sword >Wolf pump=2
should I use my sword or bow → talk
healing is slow → talk
治療好難 → talk
finish him off, sword → attack Sword
give Ann first aid, medic → heal Field Medic >Ann
醫術救小晴 → heal 醫術 >小晴
I try to block the goblin's swing with my sword → defend Sword >Goblin
我用浪人劍客的技巧斬了山賊一號 → attack 浪人劍客 >山賊 1
can I help? Cook → help Cook
Sword is my best trait → talk
i think bow is better vs 2 goblins → talk
can I attack the wolf? → talk
nice attack! → talk
thanks for the heal → talk
that wolf hit hard lol → talk
brb need to cook dinner → talk
砍山賊一號 → attack >山賊 1
我拔劍砍向二號山賊 → attack 浪人劍客 >山賊 2
砍山賊一刀 → attack >山賊
朝狼2射箭 弓 泵1 → attack 弓 >狼 2 pump=1
「納命來！」浪人劍客 砍 山賊2 泵一 → attack 浪人劍客 >山賊 2 pump=1
揍店長 → attack >店長
用醫術幫小晴包紮 → heal 醫術 >小晴
幫自己療傷 醫術 → heal 醫術 >Ronin
我來幫忙 料理 → help 料理
用劍格擋 → defend 浪人劍客
料理 難度2 打蛋 → 料理 vs=2
弓 山賊1 → ? attack 弓 >山賊 1 | check 弓
浪人劍客 打量山賊 → 浪人劍客
可以攻擊山賊嗎 → talk
等我一下 去打個電話 → talk
gm said +1 so running +1 vs 2 → ? Running vs=2 plus=1 | Running vs=2 plus=2
Cook +1 for the pot, +2 for the herbs, so +3 → ? Cook plus=3 | Cook plus=6
Cook +1 +2 → Cook plus=3
cook plus lucky coin dc 3 → Cook Lucky Coin vs=3
山賊1跟山賊2一起砍 浪人劍客 加幸運符 → attack 浪人劍客 >山賊 1 >山賊 2 幸運符
Sword or Running → ? Sword | Running
劍客還是弓 打狼1 → ? attack 浪人劍客 >狼 1 | attack 弓 >狼 1
attack goblin 1 or goblin 2 sword → ? attack Sword >Goblin 1 | attack Sword >Goblin 2
Sword vs 2 Ben helps → Sword &Ben vs=2
running, diff is 2 i think → Running vs=2
running, difficulty should be 2 → ? Running vs=2 | Running plus=2 | Running
sword 2 extra dice vs 3 → ? Sword vs=3 plus=2 | Sword vs=3 minus=2 | Sword vs=3
料理少一顆骰 難度二 → ? 料理 vs=2 plus=1 | 料理 vs=2 minus=1 | 料理 vs=2
cook w/o lucky coin vs 2 → Cook vs=2
料理 難度2 幸運符就不用了 → ? 料理 幸運符 vs=2 | 料理 vs=2
hidden roll haggling vs 2 → Haggling vs=2 secret
偷偷骰個料理 難度2 → 料理 vs=2 secret
醫術 對自己 → ? heal 醫術 >Ronin | check 醫術
my sword rolls are so bad today lol → talk
"""
EOTW_LINES = """
dex vs 2 basketball help rope push → Dexterity Basketball Rope vs=2 push
dex vs 2 basketball umm rope push → Dexterity Basketball Rope vs=2 push
vitality, going to push myself → Vitality push
活力 小晴來幫我 → 活力 &小晴
logic I push the door → Logic
logic vs 2 I push → ? Logic vs=2 push | Logic vs=2
logic fear of dog → Logic mental 1
logic my faer of dgos takes over → ? Logic mental 1 | Logic
logic (the dogs, my old fear) → ? Logic mental 1 | Logic
意志 鲸渔恐惧发作 → ? 意志力 mental 2 | 意志力
will mental1 → Willpower mental 1
cling → cling
sprint → sprint
recover → recover
生死檢定 → cling
狂奔 勉強 → sprint push
dex vs 2 helped by Ben → Dexterity &Ben vs=2
敏捷 柏宇幫忙 → 敏捷 &柏宇
在柏宇的幫助下 敏捷 → ? 敏捷 &柏宇 | 敏捷
柏宇跟我一起頂住門 他幫忙 活力 → ? 活力 &柏宇 | 活力
敏捷 難度2 柏宇幫我 → 敏捷 &柏宇 vs=2
Ben helps, vit vs 1 → Vitality &Ben vs=1
dex vs 2 with Ben's help → Dexterity &Ben vs=2
logic vs 3, Ben and Cleo are helping → Logic &Ben &Cleo vs=3
dex Ben → ? Dexterity &Ben | Dexterity
I help Ben → help >Ben
whack zombie 1 with my bat → attack >Zombie 1 Baseball bat
I swing my bat at the zombie, Ben helps → attack >Zombie Baseball bat &Ben
shoot zombie2 with the gun and push → attack >Zombie 2 Shotgun push
punch the zombie → attack >Zombie unarmed
attack zombie unarmed → attack >Zombie unarmed
I hit the zombie with a log → ? attack >Zombie
I will attack the zombies → attack >Zombie
bat zombie → ? attack >Zombie Baseball bat
dex vs 2 kick the door open → Dexterity vs=2
dex vs 1 sneak past the zombies → Dexterity vs=1
climb down using the rope, dex vs 2 → Dexterity Rope vs=2
logic vs 1 without my flashlight → Logic vs=1
logic vs 1 flashlight is dead → Logic vs=1
logic I wave the flashlight around → Logic Flashlight
dex vs 2 not pushing → Dexterity vs=2
willpower to fight off a panic attack → Willpower
charisma check to calm Ben down → Charisma
logc vs 2 Loer → ? Logic Lore vs=2 | Logic vs=2
emp *secretly watches him* → ? Empathy secret | Empathy
用球棒揍殭屍1 → attack >殭屍 1 球棒
拿刀砍殭屍 勉強 → attack >殭屍 菜刀 push
用力打爆殭屍的頭 → attack >殭屍
空手打店長 → attack >店長 unarmed
敏捷 徒手爬牆 難度2 → 敏捷 vs=2
我想過個邏輯 用手電筒照一下 → 邏輯 手電筒
活力 不要勉強 → 活力
logic vs 2 and I'll push → Logic vs=2 push
logic vs 2 I'll push the door → Logic vs=2
I grab the rope and swing across, dex vs 2 → Dexterity Rope vs=2
empathy on Ben → Empathy
shotgun the zombie → ? attack >Zombie Shotgun
dex vs 2 throw the rope to Ben → Dexterity Rope vs=2
logic to check the flashlight vs 1 → Logic Flashlight vs=1
打開門 → talk
will you be there tomorrow → talk
I need to recover from that lol → talk
will attack Ann → attack >Ann
Ben will help, dex vs 2 → Dexterity &Ben vs=2
dex vs 2 jump over the log → Dexterity vs=2
dex helped by Zombie 2 → Dexterity &Zombie 2
活力難度3 柏宇跟小晴都來幫忙 → 活力 &柏宇 &小晴 vs=3
開手電筒找線索 邏輯難度2 → 邏輯 手電筒 vs=2
nope nope sprinting outta here, basketball → sprint Basketball
dex vs 2 I lost my rope → Dexterity vs=2
dex vs 2 I don't have my rope → ? Dexterity Rope vs=2 | Dexterity vs=2
邏輯 難度2 手電筒不算 → 邏輯 vs=2
"""
ANNOUNCED_LINES = """
ok lemme try haggling real quick → Haggling
I love my Sword → ? Sword
can I attack the wolf? → ? attack >Wolf
thanks for the heal → ? heal
wait whose turn is it → talk
"""


@pytest.mark.parametrize(("text", "meant"), rows(ANNOUNCED_LINES))
def test_what_is_announced_as_a_roll_is_rolled_or_offered(text, meant):
    assert meaning(text, RISUS, is_announced=True) == meant


@pytest.mark.parametrize(("text", "meant"), rows(RISUS_LINES))
def test_risus_lines(text, meant):
    assert meaning(text, RISUS) == meant


@pytest.mark.parametrize(("text", "meant"), rows(EOTW_LINES))
def test_end_of_the_world_lines(text, meant):
    assert meaning(text, EOTW) == meant


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("（深呼吸）骰個醫術", "（深呼吸）"),
        ("attack Wolf Sword take that!", "take that!"),
        ("I stab the wolf in the eye with my Sword, pump 1", "I stab the wolf in the eye with my Sword"),
        ('*draws* "Die!" attack wolf', '*draws* "Die!"'),
        ("Cook vs 1 # for Ann", "for Ann"),
        ("Cook ||I add poison|| <:pot:123>", "||I add poison|| <:pot:123>"),
    ],
)
def test_what_is_left_is_the_note(text, note):
    assert read(text, RISUS, TABLE).line.note == note


@pytest.mark.parametrize(
    ("text", "actors", "rest"),
    [
        ("Wolf attack Ann Bite", ("Wolf",), "attack Ann Bite"),
        ("狼 攻擊 甲 咬", ("狼",), "攻擊 甲 咬"),
        ("山賊二號砍甲", ("山賊 2",), "砍甲"),
        ("the goblins attack Ben", ("Goblin",), "attack Ben"),
        ("goblin 1 and 3: attack Ben", ("Goblin 1", "Goblin 3"), "attack Ben"),
        ("chief attacks goblin 1", ("Bandit Chief",), "attacks goblin 1"),
        ("Ben helps, Sword", (), "Ben helps, Sword"),
        ("attack Wolf", (), "attack Wolf"),
        ("Wolf will eat Ann", ("Wolf",), "eat Ann"),
        ("Wolf will vs 2", ("Wolf",), "will vs 2"),
    ],
)
def test_a_line_that_opens_with_a_name_acts_for_them(text, actors, rest):
    named, left = split_actors(text, RISUS, TABLE, [each.name for each in FOES])
    assert (named, left.strip()) == (actors, rest)


@pytest.mark.slow
@pytest.mark.parametrize("lexicon", [RISUS, EOTW])
def test_any_line_is_read_or_refused_and_no_note_tells_a_secret(lexicon):
    draw = random.Random(23)
    lists = (
        "attack",
        "attack-in-story",
        "heal",
        "help",
        "helps",
        "push",
        "pump",
        "difficulty",
        "using",
        "aim",
        "each",
    )
    vocabularies = [
        [name.spelling for name in (*lexicon.subjects, *lexicon.assets)],
        [each.name for each in TABLE],
        [word for name in lists for word in words(f"line-{name}")],
        [
            *'()（）"*#+-,.!？1230一號的ﬁ㍿²٣\u0301',
            "||",
            "//",
            "<@7>",
            "all",
            "the",
            "and",
            "me",
            "not",
            "9" * 12,
        ],
        ["faer of dogs", "fear of dog", "dogs", "鯨魚", "鲸渔恐惧", "secretly", "second", "xyzzy"],
    ]
    lexicon = replace(lexicon, assets=EOTW.assets)
    read_lines = 0
    for _ in range(1000):
        said = [draw.choice(draw.choice(vocabularies)) for _ in range(draw.randint(1, 10))]
        text = "".join(word + draw.choice(["", " ", " "]) for word in said)
        try:
            split_actors(text, lexicon, TABLE, [each.name for each in TABLE])
            reading = read(text, lexicon, TABLE, is_announced=draw.random() < 0.5)
        except Refusal:
            continue
        for line in [reading.line, *(line for _, line in reading.options)] if reading else []:
            read_lines += 1
            assert not [name for name in PRIVATE if line.note and gives_away(line.note, name)], text
        assert not [name for name in PRIVATE if reading and name in repr(reading)], text
    assert read_lines > 200
