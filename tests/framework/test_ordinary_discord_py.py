"""What a discord.py developer would write works beside our cogs, and ours behave as theirs do."""

import discord
import pytest
from discord import app_commands
from discord.ext import commands

from bot.cogs.campaign.help import Help
from bot.framework.client import Cog
from bot.framework.decorators import CommandRoute, command, routes_of
from bot.table.context import Context
from bot.table.private_text import names_private_text


class Doorbell(discord.ui.View):
    @discord.ui.button(label="Ring")
    async def ring(self, interaction, button):
        self.stop()
        await interaction.response.send_message("Ding")


class Plain(commands.Cog):
    @app_commands.command(description="A door")
    async def door(self, interaction: discord.Interaction):
        await interaction.response.send_message("Shut", view=Doorbell())


class Bar(commands.GroupCog, group_name="bar"):
    @app_commands.command(description="A drink")
    async def order(self, interaction: discord.Interaction, game: str):
        await interaction.response.send_message(f"One {game}")


async def with_cogs(world, *cogs):
    for cog in cogs:
        await world.env.bot.add_cog(cog)
    await world.env.bot.tree.sync()


async def test_a_plain_cog_a_group_cog_and_a_view_work(world):
    await with_cogs(world, Plain(), Bar())
    assert (await world.amy.slash(world.channel, "bar order", game="stout")).response.content == "One stout"
    door = await world.amy.slash(world.channel, "door")
    assert (await world.amy.click(door.response, label="Ring")).response.content == "Ding"
    assert [message.content for message in world.messages()] == ["One stout", "Shut", "Ding"]
    world.errors.require_none()


async def test_removing_a_cog_takes_its_commands_buttons_and_cards_and_no_others(risus):
    bot = risus.env.bot
    await risus.do(risus.gm, "risus ask")
    message, roll = risus.find(risus.amy, "roll")
    removed = [await bot.remove_cog(name) for name in ("RisusActions", "RisusRequests", "Requests")]
    await bot.tree.sync()
    assert {"risus roll", "pump"}.isdisjoint(risus.commands())
    assert {"roll", "risus rest"} <= risus.commands().keys()
    assert risus.words("button-unknown") in await risus.press_id(risus.amy, message, roll["custom_id"])
    assert risus.words("heading-waiting") not in await risus.do(risus.gm, "campaign show")
    await with_cogs(risus, *removed)
    assert "Sword" in await risus.press_id(risus.amy, message, roll["custom_id"])


async def test_an_inherited_command_and_button_count(world):
    class MoreHelp(Help):
        pass

    await world.env.bot.remove_cog("Help")
    await with_cogs(world, MoreHelp(world.env.bot))
    await world.do(world.amy, "help")
    assert "/campaign export" in await world.press(world.amy, world.words("choice-gm"))


async def test_a_missing_description_names_the_message_to_add(world):
    class Luck(Cog):
        @command("fortune")
        async def luck(self, ctx: Context) -> None: ...

    with pytest.raises(LookupError, match=r"Add the message command-fortune to .*bot/locales/zh-TW"):
        await world.env.bot.add_cog(Luck(world.env.bot))


async def test_every_command_that_can_name_a_trauma_declares_its_options_private(world):
    routes = [route for cog in world.env.bot.cogs.values() for route, _ in routes_of(cog)]
    declared = {route.path: route.private_options for route in routes if isinstance(route, CommandRoute)}
    naming = [
        path
        for path, registered in world.commands().items()
        if {"using", "trauma"} & {option["name"] for option in registered.get("options", [])}
    ]
    assert naming
    assert {declared[path] for path in naming} == {names_private_text}
