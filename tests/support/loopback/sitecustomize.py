"""Points discord.py at the fake Discord. Python runs this at start-up when its folder is on PYTHONPATH."""

import os
import traceback

try:
    import discord
    import yarl

    _port = int(os.environ["FAKE_DISCORD_PORT"])
    discord.http.Route.BASE = f"http://127.0.0.1:{_port}/api"
    discord.Asset.BASE = f"http://127.0.0.1:{_port}/cdn"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{_port}/gateway")
except BaseException:
    # Python would carry on after an error here, and the bot would take its token to the real Discord.
    traceback.print_exc()
    os._exit(70)
