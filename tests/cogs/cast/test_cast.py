"""/cast, and NPCs that are exported and imported."""

import json

import pytest

from tests.support.replies import controls_of

CASTS = {
    "risus": """# Bar brawl
> They back off if the owner is threatened.
Drunk ×3: Haymaker 2
Owner: Cleaver 5, Sharp tongue 3
> The real killer. Afraid of fire.
Constable (ally): Truncheon 3

# Cellar
Ratking ×4: Gnaw 2

# Finale
Countess: Venom 6
> She paid for it all.""",
    "eotw": """# Bar brawl
> They back off if the owner is threatened.
Drunk ×3: 2, damage 1, limit 3
Owner: 4
> The real killer. Afraid of fire.
Constable (ally): 3 2 4 3 2 2, armor 1

# Cellar
Ratking ×4: 1

# Finale
Countess: 5
> She paid for it all.""",
}
NEVER_SHOWN = ("Bar brawl", "back off", "killer", "Afraid", "Cellar", "Ratking", "Finale", "Countess", "paid")
SHOP = "＃超商\r\n殭屍 ×１２：2，傷害 1，上限 3\r\n＞怕火，不會開門\r\n店員（友方）：3 2 4 3 2 2，防具 1\r\n"


@pytest.fixture(params=CASTS)
def game(request):
    return request.param


@pytest.fixture
async def table(world, game):
    await world.do(world.gm, "campaign start", game=game)
    await world.do(
        world.amy, "char import", text="Name: Ann\n" + {"risus": "Sword 3", "eotw": "324322"}[game]
    )
    return world


async def prepare(w, text, by=None):
    by = by or w.gm
    await w.do(by, "cast")
    return await w.fill(by, await w.press(by, "edit"), text=text)


async def bring_in(w, title, button="bring-in"):
    await w.do(w.gm, "cast")
    await w.press(w.gm, title)
    return await w.press(w.gm, button)


async def exported(w, by=None):
    await w.do(by or w.gm, "cast")
    (data,) = (await w.press(by or w.gm, "export")).files.values()
    return data.decode()


async def test_ten_npcs_are_prepared_in_private_and_fight_within_budget(table, game):
    w, seen = table, table.seen_by(table.amy)
    w.inputs = 0
    assert "Saved: Bar brawl, Cellar, Finale" in (await prepare(w, CASTS[game])).private
    assert w.inputs <= 8
    assert w.seen_by(w.amy) == seen
    stats = {"traits": "Gawk 1"} if game == "risus" else {"stats": "1"}
    await w.do(w.gm, f"{game} npc", name="Bystander", **stats)
    await w.restart()
    w.inputs = 0
    await bring_in(w, "Bar brawl", "cast-fight")
    if game == "eotw":
        await w.press(w.gm, "Players")
    assert w.inputs <= 6
    assert w.find(w.amy, "attack")
    assert all(name in w.seen_by(w.amy) for name in ("Drunk ×3", "Owner", "Constable"))
    assert (await w.sheet("Constable"))["ally"]
    assert not (await w.sheet("Drunk 3"))["ally"]
    await bring_in(w, "Cellar", "cast-fight")
    board = await w.do(w.amy, f"{game} fight")
    assert "Ratking ×4" in board
    assert "Bystander" not in board


async def all_that_is_shown_to(w, actor):
    """Every suggestion, every command that only shows or exports, and every card that they have seen."""
    shown = []
    for path, command in w.commands().items():
        for option in (each["name"] for each in command.get("options", []) if each.get("autocomplete")):
            shown += await w.suggest(actor, path, option)
    for path in ("cast", "campaign show", "campaign export", "log show", "log export", "me export"):
        shown.append((await w.do(actor, path)).everything)
    shown.append((await w.do(actor, "cast", encounter="a")).everything)
    for path in ("char show", "char export"):
        shown.append((await w.do(actor, path, who="Owner")).everything)
    return "\n".join([*shown, w.seen_by(actor)])


@pytest.mark.slow
async def test_nothing_of_a_cast_reaches_anyone_else(table, game, caplog):
    w = table
    caplog.set_level("DEBUG", logger="bot")
    await w.do(w.gm, "campaign gm", user=w.cat)
    await prepare(w, CASTS[game])
    await prepare(w, "# Finale\nCountess is the killer")
    await w.do(w.gm, "cast", encounter="brawl")
    buttons = [control["custom_id"] for message in w.visible(w.gm) for control in controls_of(message)]
    public_card = w.find(w.amy, "join")[0]

    async def require_hidden(words):
        for other in (w.amy, w.cat):  # A player, and the table's other GM.
            pressed = [
                (await w.press_id(other, public_card, button)).everything
                for button in buttons
                if button.startswith(("cast.show", "cast.export", "cast.list", "cast.bring"))
            ]
            assert len(pressed) > 3
            shown = await all_that_is_shown_to(w, other) + "".join(pressed)
            assert "Ann" in shown
            assert [word for word in words if word in shown] == []
        stored = await w.database()
        stored["documents"] = [row for row in stored["documents"] if row[0] != w.gm.id]
        assert [word for word in words if word in repr(stored) + caplog.text] == []

    await require_hidden([*NEVER_SHOWN, "Drunk", "Constable", "Haymaker"])
    brought = await w.press(w.gm, "bring-in")
    assert "The real killer" in brought.private
    assert all(name in brought.public for name in ("Drunk", "Owner", "Constable"))
    assert "Cleaver" not in w.seen_by(w.amy)
    await w.do(w.gm, "undo")
    await bring_in(w, "Bar brawl", "cast-fight")
    await require_hidden(NEVER_SHOWN)
    assert await exported(w) == CASTS[game]


async def test_a_form_adds_and_replaces_and_a_refused_one_comes_back(risus):
    w = risus
    await prepare(w, CASTS["risus"])
    opened = await w.press(w.gm, "edit")
    assert opened.form == {"text": CASTS["risus"]}
    before = await w.database()
    refused = await w.fill(w.gm, opened, text="# Cellar\n> Bats.\n\nit is dark")
    assert "Line 4, “it is dark”" in refused.private
    assert "# Cellar\n> Bats." in refused.private
    assert await w.database() == before
    for button in ("edit", "reopen-form"):
        reopened = await w.press(w.gm, button)
        assert reopened.form == {"text": "# Cellar\n> Bats.\n\nit is dark"}
    await w.fill(w.gm, reopened, text="# CELLAR\nBat *2: Bite 1\n# Roof\n> Only wind.")
    replaced = CASTS["risus"].replace("Cellar\nRatking ×4: Gnaw 2", "CELLAR\nBat *2: Bite 1")
    assert await exported(w) == replaced + "\n\n# Roof\n> Only wind."
    await w.press(w.gm, "Roof")
    await w.press_refused(w.gm, "cast-delete")
    await w.press(w.gm, "confirm")
    assert await exported(w) == replaced


async def test_an_encounter_is_renamed_in_its_own_form_but_never_over_another(risus):
    w = risus
    await prepare(w, "# Cellar\nRat: Bite 1\n# Roof\nBat: Bite 1")
    await w.press(w.gm, "Cellar")
    opened = await w.press(w.gm, "edit")
    assert "already have" in (await w.fill(w.gm, opened, text="# Roof\nRat: Bite 1")).private
    await w.fill(w.gm, await w.press(w.gm, "reopen-form"), text="# Vault\nRat: Bite 1")
    assert await exported(w) == "# Vault\nRat: Bite 1\n\n# Roof\nBat: Bite 1"


@pytest.mark.parametrize("language", ["zh-TW"])
async def test_a_file_in_any_encoding_is_prepared_by_dm_and_used_at_any_table(eotw):
    w = eotw
    for encoding in ("utf-8-sig", "utf-16", "cp950", "gb18030"):
        assert "已儲存：超商" in await w.do(w.gm.user, "cast", file=("cast.txt", SHOP.encode(encoding)))
        assert "怕火，不會開門" in await w.do(w.gm.user, "cast", encounter="超商")
    assert "第 5 行" in await w.do(w.gm.user, "cast", file=("cast.txt", f"{SHOP}狗：7".encode()))
    assert await w.suggest(w.gm, "cast", "encounter") == {"超商": "超商"}
    assert "殭屍 ×12" in (await bring_in(w, "超商")).public
    assert (await w.sheet("殭屍 12"))["npc"] == {"damage": 1, "armor": 0, "limit": 3}
    other = w.guild.create_text_channel("other")
    await w.do(w.gm, "campaign start", game="risus", at=other)
    assert "超商" not in await w.do(w.gm, "cast", at=other)


async def test_a_double_tap_seats_once_and_a_second_set_is_fresh(risus):
    w = risus
    await prepare(w, CASTS["risus"])
    await w.press(w.gm, "Cellar")
    await w.press_twice(w.gm, "bring-in")
    await w.do(w.gm, "trait", who="Ratking 1", trait="Gnaw", change="-1")
    await w.press(w.gm, "bring-in")
    assert await w.traits("Ratking 8") == {"Gnaw": 2}
    await w.refused(w.gm, "char show", who="Ratking 9")


async def test_only_a_gm_brings_in_and_only_where_there_is_room(risus):
    w = risus
    await prepare(w, "# Swarm\nRat x60: Bite 1")
    await w.press(w.gm, "Swarm")
    assert "the limit is 60" in await w.press_refused(w.gm, "bring-in")
    await prepare(w, "# Mine\nRat: Bite 1", by=w.amy)
    card = await w.press(w.amy, "Mine")
    assert "where you are a GM" in card
    own = w.find(w.amy, "cast-delete")[1]["custom_id"].replace("cast.delete", "cast.bring") + "0"
    assert w.words("gm-only") in await w.press_id(w.amy, card.messages[0], own)


async def test_a_cast_too_long_for_the_form_is_never_cut_short(risus):
    w = risus
    text = "\n\n".join(f"# Room {number}\n> {'n' * 200}\nRat: Bite 1" for number in range(50))
    await w.do(w.gm, "cast", file=("cast.txt", text.encode()))
    opened = await w.press(w.gm, "edit")
    assert opened.form == {"text": ""}
    assert "the limit is 50" in await w.fill(w.gm, opened, text="# One more\nRat: Bite 1")
    assert await exported(w) == text


async def test_me_export_and_me_forget_cover_the_cast(risus):
    w = risus
    await prepare(w, CASTS["risus"])
    assert (await w.do(w.gm.user, "me export")).files["cast-risus.txt"].decode() == CASTS["risus"]
    await w.do(w.gm, "me forget")
    await w.press(w.gm, "confirm")
    assert [word for word in NEVER_SHOWN if word in repr(await w.database())] == []


@pytest.mark.parametrize("language", ["en", "zh-TW"])
async def test_an_exported_npc_comes_back_as_one(table, game):
    w = table
    await prepare(w, CASTS[game])
    await bring_in(w, "Bar brawl")
    for who in ("Constable", "Drunk 1"):
        sheet, files = await w.sheet(who), (await w.do(w.gm, "char export", who=who)).files
        flattened = next(data for name, data in files.items() if name.endswith(".txt")).decode()
        for how in [*({"file": each} for each in files.items()), {"text": flattened.replace("\n", " ")}]:
            await w.do(w.gm, "char leave", who=who)
            assert "Truncheon" not in (await w.do(w.gm, "char import", **how)).public
            assert await w.sheet(who) == sheet
            assert w.words("npc-hidden", who=who) in await w.refused(w.amy, "char show", who=who)


async def test_an_npcs_file_is_a_players_own_character_and_so_is_a_gms_unmarked_one(table, game):
    w = table
    await prepare(w, CASTS[game])
    await bring_in(w, "Bar brawl")
    sheet = await w.sheet("Constable")
    assert w.words("import-npc-as-player") in await w.do(w.bob, "char import", text=json.dumps(sheet))
    await w.press(w.bob, "yes")
    assert "npc" not in await w.sheet(by=w.bob)
    del sheet["npc"]
    await w.do(w.gm, "char import", text=json.dumps(sheet | {"name": "Mine"}))
    assert "npc" not in await w.sheet("Mine", by=w.amy)


async def test_any_refused_form_reopens_as_typed_until_its_subject_changes(risus):
    w = risus
    opened = await w.do(w.gm, "char edit", who="Ronin")
    typed = opened.form | {"traits": "Sword 99"}
    await w.fill(w.gm, opened, **typed)
    assert (await w.press(w.gm, "reopen-form")).form == typed
    await w.fill(w.amy, await w.do(w.amy, "char edit"), name="Samurai")
    assert (await w.press(w.gm, "reopen-form")).form == opened.form | {"name": "Samurai"}


async def test_characteristics_left_unnamed_are_filled_in_and_the_gm_is_told(eotw):
    w, told = eotw, "Characteristics that you did not name are 1: Looter"
    opened = await w.press(w.gm, "edit", on=await w.do(w.gm, "cast"))
    assert told in await w.fill(w.gm, opened, text="# A\n2 Looters: dex 3 vit 2, limit 4\nDog: 2")
    assert told in (await w.do(w.gm, "eotw npc", name="Looters", stats="dex 3")).private


async def test_a_fight_with_those_already_brought_in_can_be_undone(risus):
    w = risus
    await w.do(w.gm, "cast")
    await w.fill(w.gm, await w.press(w.gm, "edit"), text="# Den\nRat: Bite 2")
    for label in ("Bring in", "Fight"):
        await w.do(w.gm, "cast")
        await w.press(w.gm, "Den")
        await w.press(w.gm, label)
    assert "A fight begins" in await w.do(w.gm, "undo")
    assert "Rat" in await w.do(w.gm, "campaign show")
    assert "risus.fight" not in repr((await w.database())["documents"])
