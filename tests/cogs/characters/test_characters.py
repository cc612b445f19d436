"""Importing, editing, moving and deleting characters."""

import json

import aiohttp
import pytest

RONIN = "Name: Ronin\nSword 3, Running 5, Gossip 4, Haggling 3"


async def second_table(world):
    """In another server, with Dan as its GM. Returns its channel, Dan and Amy as members there."""
    guild = world.env.create_guild("Other")
    channel = guild.create_text_channel("other")
    dan, amy = guild.add_member(world.dan.user), guild.add_member(world.amy.user)
    await world.env.settle()
    await world.do(dan, "campaign start", game="risus", name="Other", at=channel)
    await world.do(amy, "char use", name="Ronin", at=channel)
    return channel, dan, amy


async def test_an_import_replies_in_private_and_posts_its_public_line_apart(risus):
    reply = await risus.do(risus.cat, "char import", file=("a.txt", "姓名：小貓\r\n[爬樹4]".encode("cp950")))
    assert reply.result.response.ephemeral
    assert "4 of the 15 dice" in reply.private
    assert "小貓 joins" in reply.public
    assert not reply.result.followups


async def test_an_import_names_what_it_kept_as_a_note_and_offers_edit(risus):
    reply = await risus.do(
        risus.cat, "char import", text="Name: Cat Claws (4) Hook: geese Rewards: Bell (+1)"
    )
    assert "Kept in the description: “Hook: geese”" in reply.private
    assert "Bell" in reply.private
    form = await risus.press(risus.cat, "Edit")
    assert form.form["traits"] == "[Claws 4]"


async def test_two_characters_of_one_name_are_told_apart(risus):
    w = risus
    for trait in ("Cook 3", "Poet 2"):
        await w.do(w.cat.user, "char import", text=f"Name: Twin\n{trait}")
    cook, poet = (await w.suggest(w.cat, "char use", "name", "Twin")).values()
    assert "Cook" in cook and "Poet" in poet
    asked = await w.do(w.cat, "char use", name="Twin")
    assert not asked.public
    assert "Poet" in (await w.do(w.cat, "char use", name=poet)).public


async def test_a_default_defense_follows_its_traits_new_name_and_the_undo_of_that(risus):
    await risus.do(risus.amy, "risus defense", trait="Sword")
    form = await risus.do(risus.amy, "char edit")
    await risus.fill(risus.amy, form, traits=form.form["traits"].replace("Sword", "Katana"))
    assert "Sword" not in (await risus.do(risus.amy, "char show")).private
    await risus.do(risus.gm, "undo")
    assert "Katana" not in (await risus.do(risus.amy, "char show")).private


async def test_the_import_form_works_after_a_restart_and_a_refusal_returns_what_was_typed(risus):
    form = await risus.do(risus.cat, "char import")
    await risus.restart()
    assert "Name: Cat\nAgent0074" in (await risus.fill(risus.cat, form, text="Name: Cat\nAgent0074")).private
    await risus.fill(risus.cat, await risus.do(risus.cat, "char import"), text="Name: Cat\nAgent007 4")
    assert await risus.traits("Cat") == {"Agent007": 4}


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (
            {"text": "Name: Ann Dexterity 3, Vitality 2, Logic 4, Willpower 3, Charisma 2, Empathy 2"},
            "The End of the World",
        ),
        ({"file": ("a.json", b'{"game": "chess"}')}, "risus, eotw"),
        ({"file": ("a.json", b'{\n"game": }')}, "line 2"),
        ({"file": ("a.png", b"\x89PNG\r\n")}, "picture"),
        ({"file": ("a.txt", b"")}, "empty"),
        ({"text": "Name: " + "STR 18 DEX 14 " * 6 + "[Sword 3]"}, "limit is 60"),
    ],
)
async def test_a_bad_import_names_its_cause(risus, options, cause):
    assert cause in await risus.refused(risus.cat, "char import", **options)


async def test_an_oversized_attachment_is_not_downloaded(risus, monkeypatch):
    monkeypatch.delattr("discord.Attachment.read")
    assert "256 KiB" in await risus.refused(risus.cat, "char import", file=("a.json", b" " * 300_000))


async def test_a_download_that_is_cut_off_asks_for_the_file_again(risus, monkeypatch):
    async def cut_off(_):
        raise aiohttp.ServerDisconnectedError

    monkeypatch.setattr("discord.Attachment.read", cut_off)
    assert "attach it again" in await risus.refused(risus.cat, "char import", file=("a.txt", RONIN.encode()))


async def test_a_name_typed_earlier_in_a_list_is_not_suggested_again(risus):
    assert await risus.suggest(risus.gm, "risus rest", "who", "Ronin, lu") != {}
    assert await risus.suggest(risus.gm, "risus rest", "who", "Ronin, luna, lu") == {}


async def test_an_exported_file_imports_back_equal(risus):
    await risus.do(risus.gm, "trait", who="Luna", trait="Imp", change="=2")
    await risus.do(risus.gm, "risus reward", who="Luna", name="Coin", effect="reroll", uses=2, note="lucky")
    exported = await risus.do(risus.bob, "char export")
    await risus.do(risus.cat, "char import", file=("Luna.json", exported.files["Luna.json"]))
    assert await risus.sheet(by=risus.cat) == json.loads(exported.files["Luna.json"])
    assert "Self-recorded · The Fort (GM Gus)" in await risus.do(risus.cat, "char show")
    assert (await risus.suggest(risus.gm, "trait", "who", "lu")).keys() == {"Luna", "Luna #2"}
    assert await risus.sheet(risus.cat.mention) == await risus.sheet("Luna #2")


async def test_a_sheet_over_the_limits_waits_for_admit(risus):
    waiting = await risus.do(risus.cat, "char import", text="Name: Titan\nSmash 9")
    assert "limit here is 5" in waiting.public
    assert waiting.pinged == {risus.gm.id}
    await risus.refused(risus.cat, "risus roll", trait="Smash")
    await risus.press_refused(risus.cat, "admit")
    admitted, _ = await risus.press_twice(risus.gm, "admit")
    assert "Titan joins" in admitted.public
    assert "Success" in await risus.do(risus.cat, "risus roll", trait="Smash", rolls="6" * 9)


@pytest.mark.parametrize("first", ["nothing", "leave", "delete", "rename", "be turned away"])
async def test_importing_again_does_not_heal(risus, first):
    await risus.do(risus.amy, "pump", extra=2, trait="Sword", rolls="11111")
    if first == "leave":
        await risus.do(risus.amy, "char leave")
    if first == "delete":
        await risus.do(risus.amy, "char delete", name="Ronin")
        await risus.press(risus.amy, "confirm")
    if first == "rename":
        await risus.fill(risus.amy, await risus.do(risus.amy, "char edit"), name="x")
        await risus.do(risus.amy, "char leave")
    if first == "be turned away":
        await risus.do(risus.amy, "char import", text=RONIN)
        await risus.press(risus.gm, "turn-away")
    assert "would replace" in (await risus.do(risus.amy, "char import", text=RONIN)).public
    await risus.press(risus.gm, "admit")
    assert (await risus.traits("Ronin"))["Sword"] == 3
    assert list(await risus.suggest(risus.gm, "char status", "who")) == ["Luna", "Ronin"]


async def test_a_character_comes_back_as_it_left_and_one_that_a_gm_removed_must_be_admitted(risus):
    await risus.do(risus.amy, "pump", extra=2, trait="Sword", rolls="11111")
    await risus.do(risus.amy, "char leave")
    await risus.do(risus.amy, "char use", name="ronin")
    assert (await risus.traits("Ronin"))["Sword"] == 1
    await risus.do(risus.gm, "char leave", who="Ronin")
    assert "waits to be admitted" in await risus.do(risus.amy, "char use", name="Ronin")


async def test_a_player_switches_between_their_characters(risus):
    await risus.do(risus.amy, "char import", text="Name: Spare\nSword 1")
    assert "Spare" in await risus.do(risus.amy, "risus roll", trait="Sword", rolls="1")
    await risus.do(risus.amy, "char use", name="Ronin")
    assert "Ronin" in await risus.do(risus.amy, "risus roll", trait="Sword", rolls="111")


async def test_a_character_made_with_no_table_is_kept_for_one(risus):
    await risus.do(risus.cat.user, "char import", text="Name: Stray\nClaws 4")
    await risus.fill(risus.cat.user, await risus.do(risus.cat.user, "char edit"), traits="Claws 5")
    await risus.do(risus.cat, "char use", name="Stray")
    assert await risus.traits("Stray") == {"Claws": 5}


async def test_damage_stays_at_its_table_and_an_owners_edit_reaches_the_original(risus):
    await risus.do(risus.amy, "pump", extra=1, trait="Sword", rolls="1111")
    form = await risus.do(risus.amy, "char edit")
    edited = await risus.fill(risus.amy, form, traits=form.form["traits"].replace("Sword", "Katana"))
    assert "Sword is now Katana" in edited.public
    channel, dan, _ = await second_table(risus)
    assert (await risus.traits("Ronin", by=dan, at=channel))["Katana"] == 3
    assert (await risus.traits("Ronin"))["Katana"] == 2


async def test_an_owner_edits_numbers_only_until_play_and_a_gm_edits_anything(risus):
    async def edit(actor, traits):
        return await risus.fill(actor, await risus.do(actor, "char edit", who="Ronin"), traits=traits)

    assert "over the limit" in (await edit(risus.amy, "Sword 5, Running 5, Gossip 4, Haggling 3")).private
    assert (
        "Sword, full dice 3 → 4" in (await edit(risus.amy, "Sword 4, Running 4, Gossip 4, Haggling 3")).public
    )
    await risus.do(risus.amy, "risus roll", trait="Gossip", rolls="1111")
    assert "only a GM" in (await edit(risus.amy, "Sword 5, Running 3, Gossip 4, Haggling 3")).private
    assert (
        "gains Magic 9" in (await edit(risus.gm, "Sword 4, Running 4, Gossip 4, Haggling 3, Magic 9")).public
    )


async def test_a_player_undoes_only_their_own_edit_of_words(risus):
    await risus.fill(risus.amy, await risus.do(risus.amy, "char edit"), description="Tall")
    await risus.refused(risus.bob, "undo")
    await risus.do(risus.amy, "undo")
    assert (await risus.sheet("Ronin"))["description"] == ""
    await risus.do(risus.amy, "pump", extra=1, trait="Sword", rolls="1111")
    await risus.refused(risus.amy, "undo")
    assert "Undo" not in await risus.press(risus.amy, "more")


async def test_a_form_left_open_neither_heals_nor_overwrites(risus):
    form = await risus.do(risus.amy, "char edit")
    await risus.do(risus.gm, "trait", who="Ronin", trait="Sword", change="-1")
    await risus.fill(risus.amy, form, description="Tall")
    assert (await risus.traits("Ronin"))["Sword"] == 2
    form = await risus.do(risus.amy, "char edit")
    await risus.do(risus.gm, "trait", who="Ronin", trait="Sword", change="+1", full=True)
    assert "changed while the form was open" in await risus.fill(risus.amy, form, description="Short")


async def test_deleting_a_character_removes_it_from_every_table_for_good(risus):
    channel, dan, _ = await second_table(risus)
    await risus.refused(risus.amy, "char delete", name="Ronin")
    await risus.press(risus.amy, "confirm")
    assert "No character has joined" in await risus.do(dan, "campaign show", at=channel)
    assert "cannot be undone" in await risus.refused(risus.gm, "undo")
    assert await risus.suggest(risus.amy, "char use", "name") == {}


async def test_undoing_an_arrival_loses_no_sheet(risus):
    await risus.do(risus.gm, "undo")
    assert "Luna joins" in await risus.do(risus.bob, "char use", name="Luna")


async def test_undoing_the_arrival_of_a_character_that_does_not_travel_keeps_it_for_its_owner(eotw):
    await eotw.do(eotw.gm, "undo")
    assert "Ben" not in await eotw.do(eotw.gm, "campaign show")
    assert (await eotw.sheet("Ben", by=eotw.bob))["traumas"][0]["name"] == "Grief"


async def test_a_private_trauma_is_read_by_its_owner_alone(eotw):
    w = eotw
    added = await w.do(
        w.bob, "trauma add", who="Ben", category="social", severity=1, name="Shame", private=True
    )
    assert added.result.response.ephemeral
    assert list(await w.suggest(w.bob, "eotw test", "using", "trauma")) == [
        "Mental trauma 1 (severity 2)",
        "Social trauma 1 (severity 1)",
    ]
    typed = await w.do(w.bob, "eotw test", stat="logic", using="grie", rolls="111 6")
    assert typed.result.response.ephemeral
    await w.do(w.bob, "eotw test", stat="logic", using="Mental trauma 1 (severity 2)", rolls="111 6")
    await w.do(w.gm, "trauma treat", who="Ben", trauma="mental 1")
    await w.do(w.gm, "eotw time", days=7)
    await w.do(w.gm, "eotw ask", stat="logic", who="Ben")
    await w.press(w.gm, "roll")
    await w.do(w.gm, "char edit", who="Ben")
    form = await w.press(w.gm, "Traumas")
    assert form.form == {"traumas": ""}
    await w.fill(w.gm, form, traumas="Physical: Bite (severity 1)")
    await w.do(w.bob, "char edit")
    own = await w.press(w.bob, "Traumas")
    await w.fill(w.bob, own, traumas=own.form["traumas"].replace("Shame", "Disgrace"))
    seen = [str(await w.refused(w.gm, "trauma remove", who="Ben", trauma="Grie")).replace("“Grie”", "")]
    for actor in (w.gm, w.amy):
        for line in (
            "/char show who:Ben",
            "/char export who:Ben",
            "/stress who:Ben",
            "/campaign show",
            "/log show",
            "/log export",
            "/campaign export",
            "/me export",
        ):
            seen.append((await w.type(actor, line)).everything)
        seen += [w.seen_by(actor), str(await w.suggest(actor, "trauma treat", "trauma", who="Ben"))]
    assert not any(secret in text for secret in ("Grief", "Shame", "Disgrace") for text in seen)
    assert [t["name"] for t in (await w.sheet(by=w.bob))["traumas"]] == ["Grief", "Disgrace", "Bite"]


async def test_an_npcs_sheet_is_hidden_from_players(risus):
    made = await risus.do(risus.gm, "risus npc", name="Chief", traits="Greataxe 7, Plate 2")
    assert "above 6 dice" in made.private
    await risus.do(risus.gm, "trait", who="Chief", trait="Greataxe", change="-1")
    await risus.fill(risus.gm, await risus.do(risus.gm, "char edit", who="Chief"), traits="Greataxe 8")
    await risus.do(risus.gm, "risus defense", who="Chief", trait="Greataxe")
    await risus.do(risus.gm, "undo")
    await risus.do(risus.gm, "undo")
    for command in ("char show", "char export", "char edit"):
        await risus.refused(risus.amy, command, who="Chief")
    seen = [
        (await risus.do(risus.amy, command)).everything
        for command in ("campaign show", "log show", "log export")
    ]
    seen += [
        str(await risus.suggest(risus.amy, command, "trait", who="Chief"))
        for command in ("trait", "risus roll")
    ]
    assert not any("Greataxe" in text for text in [*seen, risus.seen_by(risus.amy)])
    assert "Greataxe 6/7" in await risus.do(risus.gm, "char show", who="Chief")
    await risus.do(risus.gm, "char leave", who="Chief")
    assert "Chief" not in await risus.do(risus.gm, "campaign show")
