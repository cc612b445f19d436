"""Every layout reads the same for both games' sheets, and for the NPCs of both games' casts."""

import pytest

from bot.app import GAMES
from bot.cogs.cast.casts import NpcLines, write_cast
from bot.cogs.cast.reading import read_cast
from bot.cogs.characters.parts import Formats
from bot.rules.eotw.sheet import STATS, Feature, Npc, Unplaced
from bot.rules.risus.sheet import Item

RISUS, EOTW = GAMES[:2]
NUMBERS = {
    RISUS.key: [("Cook", 3), ("Bad Poet", 2)],
    EOTW.key: list(zip(map(str.title, STATS), (3, 2, 4, 3, 2, 1), strict=True)),
}

# What stands above the numbers, the line of each, and what stands below.
LAYOUTS = {
    "plain": ("Name: Luna", "{what} {n}", ""),
    "commas": ("Name,Luna", "{what},{n}", ""),
    "semicolons": ("sep=;\nName;Luna;", "{what};{n};", ";;"),
    "quoted cells": ('"Name","Luna"', '"{what}","{n}"', ""),
    "decimals": ("Name,Luna", "{what},{n}.0", ""),
    "tabs": ("Name\tLuna", "{what}\t{n}", ""),
    "bars": ("Name|Luna", "{what}|{n}", ""),
    "field and value": ("Field,Value\nName,Luna", "{what},{n}", ""),
    "markdown table": ("| Name | Luna |\n|---|---|", "| {what} | {n} |", ""),
    "drawn table": ("┌──┬──┐\n│ Name │ Luna │", "│ {what} │ {n} │", "└──┴──┘"),
    "ascii table": ("+--+--+\n| Name | Luna |", "| {what} | {n} |", "+--+--+"),
    "checklist": ("Luna", "- [ ] {what} {n}", ""),
    "ticks": ("Luna", "☑ {what} {n}", ""),
    "arrows": ("Name → Luna", "{what} → {n}", ""),
    "box": ("╔════╗\n║ Luna ║", "║ {what} ({n}) ║", "╚════╝"),
    "tree": ("Luna", "├─ {what} {n}", ""),
    "pips": ("Luna", "{what} {pips}", ""),
    "forum list": ("[h3]Luna[/h3]\n[list]", "[*]{what} {n}", "[/list]\n#2"),
    "forum table": ("[b]Name:[/b] Luna [table]", "[tr][td]{what}[/td][td]{n}[/td][/tr]", "[/table]"),
    "two colons": ("Name:: Luna", "{what}:: {n}", ""),
    "bold labels": ("**Name** : Luna", "**{what}** : {n}", ""),
    "another language": ("**Nom** : Luna", "{what} : {n}", ""),
    "number first": ("Luna", "{n} {what}", ""),
    "bold name": ("**Luna**", "- {what} ({n})", "Sent from my phone"),
    "an odd line": ("Name: Luna", "{what} {n}", "owes 3 or 4 people money, maybe"),
}

every_game = pytest.mark.parametrize("game", [RISUS, EOTW], ids=lambda game: game.key)
every_layout = pytest.mark.parametrize("layout", LAYOUTS)


def laid_out(layout, game):
    above, line, below = LAYOUTS[layout]
    lines = [line.format(what=what, n=n, pips="◆" * n + "◇" * (5 - n)) for what, n in NUMBERS[game.key]]
    return "\n".join([above, *lines, below])


def outline(sheet):
    if hasattr(sheet, "traits"):
        return sheet.name, [(trait.name, trait.dice) for trait in sheet.traits]
    return sheet.name, list(zip(map(str.title, STATS), sheet.values, strict=True))


def npcs(text, game):
    reading = read_cast(text, game[NpcLines].read)
    assert read_cast(write_cast(reading.encounters), game[NpcLines].read).encounters == reading.encounters
    return [
        (game[NpcLines].read(r.name, r.stats), r.count) for each in reading.encounters for r in each.roles
    ]


@every_game
@every_layout
def test_a_sheet(layout, game):
    text = laid_out(layout, game)
    assert game[Formats].recognizes(text)
    assert outline(game[Formats].read_text(text)) == ("Luna", NUMBERS[game.key])


@every_game
@every_layout
def test_an_npc(layout, game):
    ((sheet, count),) = npcs(f"# Street\nRat: 1\n# Inn\n> Dark.\n{laid_out(layout, game)}", game)[1:]
    assert (outline(sheet), count) == (("Luna", NUMBERS[game.key]), 1)


@pytest.mark.parametrize("above", ["Luna\n----", "Luna\n====", "| Luna | |\n|---|---|", "Name: Luna\n"])
def test_an_underlined_or_labelled_name_keeps_the_stats_below_it(above):
    ((sheet, _),) = npcs(f"# Inn\n> Dark.\n{above}\nCook: 3\nBad Poet: 2", RISUS)
    assert outline(sheet) == ("Luna", NUMBERS[RISUS.key])


@every_game
@pytest.mark.parametrize("separator", [",", ";", "\t", " | "])
def test_a_column_for_each_number(game, separator):
    rows = zip(("Name", "Luna"), *NUMBERS[game.key], strict=True)
    text = "\n".join(separator.join(map(str, row)) for row in rows)
    assert outline(game[Formats].read_text(text)) == ("Luna", NUMBERS[game.key])
    assert [outline(sheet) for sheet, _ in npcs(f"# Inn\n{text}", game)] == [("Luna", NUMBERS[game.key])]


@pytest.mark.parametrize("text", ["Name: Titan. Strength 6", "Name: Titan. Strength 6\n2 children"])
def test_a_full_stop_ends_a_name(text):
    assert outline(RISUS[Formats].read_text(text)) == ("Titan", [("Strength", 6)])


def test_an_unknown_field_does_not_swallow_the_features_below_it():
    sheet = EOTW[Formats].read_text("Name: Ann\nJob: nurse\n3 2 4 3 2 1\nMental:\n- Calm (+)\n- Rash (-)")
    assert sheet.unplaced == (Unplaced("Job", "nurse"),)
    assert sheet.features == (Feature("Calm", "mental", "positive"), Feature("Rash", "mental", "negative"))


@every_game
def test_a_line_that_is_left_out_is_named(game):
    (note,) = game[Formats].reading_notes(laid_out("forum list", game))
    assert (note.key, note.args["text"]) == ("read-remark", "#2")


@every_game
def test_an_odd_line_of_a_cast_is_a_note_and_is_named(game):
    reading = read_cast("# Inn\nRat: 1\nDog: 99 or so\nBat: 2", game[NpcLines].read)
    assert [(role.name, role.note) for role in reading.encounters[0].roles] == [
        ("Rat", "Dog: 99 or so"),
        ("Bat", ""),
    ]
    assert [note.args["line"] for note in reading.kept] == [3]


@pytest.mark.parametrize(
    ("typed", "item"),
    [
        ("幸運硬幣(重骰,每團一次)", Item("幸運硬幣", "reroll", uses=1, refills=1)),
        ("Coin (a reroll, once per game)", Item("Coin", "reroll", uses=1, refills=1)),
        ("Coin (+1 twice per session): bent", Item("Coin", "bonus", 1, 2, "bent", refills=2)),
        ("護符(防禦時+1)", Item("護符", "bonus", 1, note="防禦時+1")),
        ("Charm (+1 when defending)", Item("Charm", "bonus", 1, note="+1 when defending")),
        ("藥水x3", Item("藥水", uses=3)),
        ("Potion ×3 (+2)", Item("Potion", "bonus", 2, 3)),
        ("Curse (no reroll)", Item("Curse (no reroll)")),
        ("Plank 2×4 (oak)", Item("Plank 2×4 (oak)")),
    ],
)
def test_an_items_effect_in_words(typed, item):
    assert RISUS[Formats].read_text(f"Name: A\nCook 2\nRewards:\n{typed}").items == (item,)


@pytest.mark.parametrize(
    "typed",
    [
        "Chief [Axe 4][Shout 3]",
        "Chief - Axe (4), Shout (3)",
        "Chief (Axe 4, Shout 3)",
        "1 Chief → Axe 4, Shout 3",
        "Chief\nAxe 4\nShout 3",
        "Chief:\n[Axe 4]\n[Shout 3]",
        'Name,Traits\nChief,"Axe 4, Shout 3"',
    ],
)
def test_an_npc_with_no_colon(typed):
    assert [outline(sheet) for sheet, _ in npcs(f"# A\n{typed}", RISUS)] == [
        ("Chief", [("Axe", 4), ("Shout", 3)])
    ]


def test_a_lone_number_makes_the_name_the_one_trait():
    read = npcs("# A\nrat swarm (4)\n狼群（2）", RISUS)
    assert [outline(sheet) for sheet, _ in read] == [
        ("rat swarm", [("rat swarm", 4)]),
        ("狼群", [("狼群", 2)]),
    ]


@pytest.mark.parametrize(
    ("typed", "name", "values", "npc"),
    [
        ("ghouls x4: everything 2, claws damage 1", "Ghoul", "222222", Npc(1)),
        ("警衛：全部3，警棍傷害1", "警衛", "333333", Npc(1)),
        ("Dog: dex 4, everything else 2, bite (damage 2), hide 1 armor", "Dog", "422222", Npc(2, 1)),
        ("Dog 2, damage 1", "Dog", "222222", Npc(1)),
    ],
)
def test_an_npc_in_words(typed, name, values, npc):
    ((sheet, _),) = npcs(f"# A\n{typed}", EOTW)
    assert (sheet.name, "".join(map(str, sheet.values)), sheet.npc) == (name, values, npc)


@every_game
@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("six goblins", "Goblin"),
        ("6 wolves", "Wolf"),
        ("Zombies x6", "Zombie"),
        ("six harpies", "Harpy"),
        ("Six Men in black", "Man in black"),
        ("Boss x6", "Boss"),
        ("six watchmen", "Watchman"),
    ],
)
def test_a_plural_with_a_count(game, typed, name):
    assert [(sheet.name, count) for sheet, count in npcs(f"# A\n{typed}: 2", game)] == [(name, 6)]


@pytest.mark.parametrize(
    "text",
    [
        "Notes,Dice,Trait,Name\nstews,3,Cook,Luna\n,2,Poet,Luna",
        "Name;Trait;Dice;Notes\nLuna;Cook;3.00E+00;stews\nLUNA;Spy;#N/A;\nLuna;Poet;2E+00;",
    ],
)
def test_columns_in_any_order_and_a_broken_cell(text):
    traits = RISUS[Formats].read_text(text).traits
    assert [(each.name, each.dice, each.note) for each in traits] == [("Cook", 3, "stews"), ("Poet", 2, "")]


@pytest.mark.parametrize("hidden", ["[h2]Worries[/h2] Insomnia", "[spoiler]Insomnia[/spoiler]"])
@pytest.mark.parametrize("line_break", ["\n", " "])
def test_forum_code_never_makes_equipment_of_what_is_in_doubt(hidden, line_break):
    sheet = EOTW[Formats].read_text(
        line_break.join(["[b]Name:[/b] Ann", "3 2 4 3 2 1", "[b]Gear:[/b] Rope", hidden])
    )
    assert [gear.name for gear in sheet.equipment] == ["Rope"]
    assert "Insomnia" in sheet.unplaced[0].text


def test_a_label_that_only_ends_like_equipments_is_in_doubt():
    sheet = EOTW[Formats].read_text("Name: Ann\n3 2 4 3 2 1\nTherapy stuff: pills")
    assert (sheet.equipment, sheet.unplaced) == ((), (Unplaced("Therapy stuff", "pills"),))


def test_a_stray_quotation_mark_swallows_nothing():
    assert outline(RISUS[Formats].read_text('Name\tLuna\nCook\t3\n"Hm\nPoet\t2'))[1] == [
        ("Cook", 3),
        ("Poet", 2),
    ]


def test_punctuation_between_parts_is_in_none_of_them():
    sheet = EOTW[Formats].read_text("Name: Ann. Stats: 3 2 4 3 2 1. Gear: rope. Physical: +Tall.")
    assert [each.name for each in (sheet, *sheet.equipment, *sheet.features)] == ["Ann", "rope", "Tall"]
    assert RISUS[Formats].read_text("Tess\nHacker (4) -- logins").traits[0].note == "logins"


@every_game
def test_a_note_of_a_cast_keeps_what_looks_like_layout(game):
    note = "Danger ★★★☆☆: ①run ②hide | [b]a, 2[/b] → 3"
    (encounter,) = read_cast(f"# A\n> {note}\nRat: 1", game[NpcLines].read).encounters
    assert encounter.note == note
