"""Campaigns, and where commands work."""

import discord
import pytest


def caller_in(world, place):
    if place == "user install":
        world.payload = {"authorizing_integration_owners": {"1": str(world.amy.id)}}
    return world.amy.user if place == "dm" else world.amy


async def test_with_no_campaign_a_command_offers_to_start_one(world):
    await world.refused(world.amy, "pump", extra=1)
    assert "tavern has begun" in (await world.press(world.amy, "Start 酒吧Risus")).public
    assert "GM: Amy" in await world.do(world.bob, "campaign show")
    assert "Join" in await world.refused(world.bob, "risus roll")


async def test_a_channel_has_one_campaign(risus):
    assert "The Fort is already running" in await risus.refused(risus.amy, "campaign start", game="eotw")


async def test_a_command_of_the_other_game_names_the_right_one(risus):
    assert "/risus roll" in await risus.refused(risus.amy, "eotw test", stat="logic")


async def test_a_thread_uses_its_parents_campaign_until_it_has_its_own(risus):
    thread = await risus.thread()
    assert "Sword 3 → 2" in await risus.do(risus.amy, "pump", extra=1, trait="Sword", at=thread, rolls="1111")
    asked = await risus.do(risus.gm, "risus ask", at=thread)
    await risus.do(risus.cat, "campaign start", game="eotw", name="Side Story", at=thread)
    assert "Side Story" in await risus.do(risus.amy, "campaign show", at=thread)
    assert "The Fort" in await risus.do(risus.amy, "campaign show")
    assert "Waiting for Ronin, Luna" in risus.now(asked)


async def test_each_forum_post_and_voice_channel_is_its_own_table(world):
    forum, voice = world.guild.create_forum_channel("games"), world.guild.create_voice_channel("talk")
    await world.env.settle()
    first, second = await world.thread("one", forum), await world.thread("two", forum)
    for place in (first, voice):
        assert "has begun" in await world.do(world.gm, "campaign start", game="risus", at=place)
    assert "no campaign" in await world.refused(world.gm, "campaign show", at=second)


async def test_public_cards_use_the_campaigns_language_and_private_replies_the_callers(risus):
    await risus.do(risus.gm, "campaign settings", language="zh-TW", name="山寨")
    assert "成功" in (await risus.do(risus.amy, "risus roll", dice=1, rolls="6")).public
    assert "Only this table's GM" in await risus.refused(risus.amy, "risus ask")
    risus.locales[risus.amy.id] = "zh-CN"
    assert "只有這一團的 GM" in await risus.refused(risus.amy, "risus ask")
    await risus.do(risus.amy, "me language", language="en")
    assert "Only this table's GM" in await risus.refused(risus.amy, "risus ask")
    await risus.do(risus.gm, "undo")
    await risus.do(risus.gm, "undo")
    assert "The Fort" in await risus.do(risus.amy, "campaign show")


async def test_gms_are_added_and_removed_by_a_gm_or_a_server_manager(risus):
    role = risus.guild.create_role("Staff", permissions=discord.Permissions(manage_guild=True))
    manager = risus.member("Max", roles=[role])
    assert "needs a GM" in await risus.refused(risus.gm, "campaign gm", user=risus.gm, remove=True)
    await risus.do(manager, "campaign gm", user=risus.cat)
    await risus.do(risus.cat, "campaign gm", user=risus.gm, remove=True)
    await risus.refused(risus.gm, "risus ask")
    assert "Make a check" in await risus.do(risus.cat, "risus ask")


async def test_ending_a_campaign_frees_the_channel_and_can_be_undone(risus):
    await risus.refused(risus.gm, "campaign end")
    await risus.press(risus.gm, "confirm")
    assert "no campaign" in await risus.refused(risus.amy, "undo")
    assert "characters/ronin.json" in (await risus.press(risus.gm, "export")).files
    await risus.do(risus.gm, "undo")
    assert "Ronin" in await risus.do(risus.amy, "campaign show")


async def test_show_has_what_is_waiting_with_its_buttons(risus):
    await risus.do(risus.gm, "risus attack", who="Luna", target="Ronin", trait="Herbs")
    shown = await risus.do(risus.amy, "campaign show")
    assert "Luna attacks Ronin · ⏳ Waiting for Ronin" in shown.private
    opened = await risus.press(risus.amy, "2. ⚔️ Luna attacks Ronin", on=shown)
    await risus.press(risus.amy, "defend", on=opened)
    assert "Sword 3 → 2" in (await risus.press(risus.amy, "Sword", rolls="6666 111")).public


@pytest.mark.parametrize("place", ["dm", "user install", "no campaign"])
async def test_what_needs_no_campaign_works_anywhere(world, place):
    actor = caller_in(world, place)
    assert "2 successes" in (await world.type(actor, "/risus roll dice:3 difficulty:2", rolls="451")).public
    assert "1 stress" in await world.type(actor, "/eotw test value:3 difficulty:1", rolls="1456 2")
    assert "🎲 9" in await world.type(actor, "/roll dice:2d6+2", rolls="34")
    assert "68.8%" in await world.type(actor, "/risus odds dice:4 difficulty:2")
    assert "89.6%" in await world.type(actor, "/eotw odds value:3 difficulty:1")
    assert "Plain dice work anywhere" in await world.do(actor, "help")
    assert not any((await world.database()).values())
    assert "🎲 3" in (await world.type(actor, "/roll dice:1d6 secret:True", rolls="3")).private
    assert "🎲 3" in (await world.press(actor, "reveal")).public


@pytest.mark.parametrize(
    ("place", "needs"), [("dm", "server's channels"), ("user install", "added to this server")]
)
async def test_the_rest_says_what_it_needs(world, place, needs):
    actor = caller_in(world, place)
    for line in ("/campaign start game:risus", "/pump extra:1", "/stress", "/undo", "/log show"):
        assert needs in (await world.type(actor, line)).private
    assert all(command["integration_types"] == [0, 1] for command in world.registered())


async def test_undo_in_a_thread_whose_campaign_just_ended_leaves_the_parents_alone(risus):
    parent, risus.channel = risus.channel, await risus.thread()
    await risus.do(risus.gm, "campaign start", game="eotw", name="Side Story")
    await risus.do(risus.gm, "campaign end")
    await risus.press(risus.gm, "confirm")
    await risus.do(risus.gm, "undo")
    assert "Side Story" in await risus.do(risus.gm, "campaign show")
    assert "Luna" in await risus.do(risus.gm, "campaign show", at=parent)
