"""The least that a discord.py bot can do: it answers /pump with a fixed card, and keeps nothing."""

import os

import discord
from discord import app_commands, ui

client = discord.Client(intents=discord.Intents(guilds=True, messages=True), max_messages=None)
tree = app_commands.CommandTree(client)


@tree.command()
async def pump(interaction: discord.Interaction, trait: str, extra: int):
    card = ui.LayoutView().add_item(ui.TextDisplay(f"{trait} +{extra}"))
    await interaction.response.send_message(view=card)


if __name__ == "__main__":
    client.run(os.environ["DISCORD_TOKEN"])
