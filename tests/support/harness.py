"""Plays the real bot through simcord, as people would. No other test module reaches into simcord.

After every action it checks what simcord does not: that the bot answered, logged no error, used up the
scripted dice, and posted no button that nothing handles.
"""

import copy
import json
import logging
import re
import traceback

import discord
import simcord
import simcord.actors
import simcord.interactions
from simcord import Env
from simcord.backend.serializers import user_payload
from simcord.results import ResponseMessage
from sqlalchemy import select

from bot import i18n
from bot.framework.delivery import InteractionDelivery
from bot.phrases import phrase
from bot.storage.schema import metadata
from tests.support.replies import Reply, controls_of, raw_text, read
from tests.support.shortcuts import quick_copy

_BUTTON, _SELECT = 2, 3


def _registered(env):
    return next(r.json for r in env.http_requests[::-1] if r.method == "PUT" and r.path.endswith("/commands"))


def _by_path(roots):
    return {
        " ".join(path): leaf for root in roots for path, leaf in simcord.interactions.command_leaves(root)
    }


async def registered_commands(bot):
    """The commands that starting this bot gives to Discord, by path."""
    async with simcord.run(bot) as env:
        commands = _by_path(_registered(env))
    await bot.close()
    return commands


class Errors(logging.Handler):
    def __init__(self):
        super().__init__(logging.ERROR)
        self.records = []

    def emit(self, record):
        self.records.append(record)

    def require_none(self):
        records, self.records = self.records, []
        for record in records:
            error = getattr(record, "error", None) or (record.exc_info and record.exc_info[1])
            raise AssertionError("".join(traceback.format_exception(error)) if error else record.getMessage())


class World:
    def __init__(self, env, new_bot, dice, language, monkeypatch):
        self.env, self.dice, self.language, self._new_bot = env, dice, language, new_bot
        self._monkeypatch = monkeypatch
        self.errors = Errors()
        self.expects_errors = False
        self.inputs = 0  # Taps and typed fields; a menu takes a tap to open, and a message one to send.
        self.seconds_apart = 1  # simcord's clock stands still, which would look like a flood.
        self.payload = {}  # Laid over every interaction.
        self.locales = {}
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("tavern")
        self.gm, self.amy, self.bob, self.cat, self.dan = map(
            self.member, ("Gus", "Amy", "Bob", "Cat", "Dan")
        )
        # By default it naps for 50 ms whenever only callbacks are left, which is after most actions.
        self._settle = env._settle_internal = lambda **how: Env._settle_internal(env, **how | {"idle": 0.002})
        build = simcord.interactions.base_payload

        def payload(backend, **fields):
            backend.advance_clock(self.seconds_apart)
            record, data = build(backend, **fields)
            locale = self.locales.get(fields["user_id"], self.language)
            self.last_payload = data
            data.update({"locale": {"en": "en-US"}.get(locale, locale)} | self.payload)
            return record, data

        monkeypatch.setattr(simcord.interactions, "base_payload", payload)

    def member(self, name, **options):
        return self.guild.add_member(self.env.create_user(name), **options)

    def words(self, key, **args):
        return i18n.plain(phrase(key, **args), self.language)

    def watch_refusals(self, tell):
        """Calls `tell` with each refusal that is raised and then sent. On screen, only its words mark one."""
        send = InteractionDelivery.respond

        async def watched(delivery, out):
            if out.refused:
                tell(out.private_replies[0])
            await send(delivery, out)

        self._monkeypatch.setattr(InteractionDelivery, "respond", watched)

    async def restart(self, bot=None):
        old = self.env.bot
        await old.dispatcher.database.save_delivered_cards()  # As a stop does, before the next start.
        await self.env.restart_bot(bot or self._new_bot())
        await old.close()

    async def thread(self, name="thread", parent=None, *, private=False):
        """A thread, or in a forum a post."""
        parent = parent or self.channel
        channel = self.env.bot.get_channel(parent.id)
        kind = discord.ChannelType.private_thread if private else discord.ChannelType.public_thread
        extra = {"content": "first"} if str(channel.type) == "forum" else {"type": kind}
        thread = await channel.create_thread(name=name, **extra)
        for member in (self.gm, self.amy) if private else ():
            await thread.add_user(discord.Object(member.id))
        await self.env.settle()
        return parent.threads[-1]

    # Acting

    async def do(self, actor, command, /, *, rolls="", at=None, **options):
        """Use a slash command. `actor` may be a user, who uses it in their DMs."""
        self.inputs += 3 + 2 * len(options)
        where = () if isinstance(actor, simcord.UserHandle) else (at or self.channel,)
        return await self._act(actor, actor.slash(*where, command, **options), rolls)

    async def type(self, actor, line, **how):
        """Use a command written as in the docs: /risus roll dice:4."""
        path, *pairs = re.split(r" (?=[a-z]+:)", line.removeprefix("/"))
        typed = dict(pair.split(":", 1) for pair in pairs)
        kinds = {option["name"]: option["type"] for option in self.commands()[path].get("options", [])}
        convert = {4: int, 5: lambda word: {"True": True, "False": False}[word]}
        return await self.do(
            actor, path, **{n: convert.get(kinds[n], str)(v) for n, v in typed.items()}, **how
        )

    async def refused(self, actor, command, /, **options):
        """Use a command that must be refused: in private, with nothing changed."""
        return await self._refused(self.do(actor, command, **options))

    async def press(self, actor, label, *, on=None, rolls=""):
        """Press the newest button with that label: a `button-…` message, or else the label's start."""
        self.inputs += 1
        message, control = self.find(actor, label, on)
        return await self._act(
            actor, actor.click(ResponseMessage(self.env, message), custom_id=control["custom_id"]), rolls
        )

    def click(self, actor, label):
        """The bare action, for `at_once`."""
        message, control = self.find(actor, label)
        return actor.click(ResponseMessage(self.env, message), custom_id=control["custom_id"])

    async def more(self, actor, label, *, on=None, rolls=""):
        """Press More on the newest result, or on that one, and then a button that it offers."""
        return await self.press(actor, label, on=await self.press(actor, "more", on=on), rolls=rolls)

    async def press_refused(self, actor, label, **how):
        return await self._refused(self.press(actor, label, **how))

    async def press_id(self, actor, message, custom_id, *, rolls="", **data):
        """A press that the client's copy of the card still allows, though the card has since changed."""
        data = {"custom_id": custom_id, "component_type": _SELECT if data else _BUTTON, **data}
        return await self._act(actor, simcord.actors._component_interaction(actor, message, data), rolls)

    async def press_twice(self, actor, label, *, on=None, rolls=""):
        """A double tap. Returns the replies to both."""
        message, control = self.find(actor, label, on)
        first = await self.press_id(actor, message, control["custom_id"], rolls=rolls)
        return first, await self._refused(self.press_id(actor, message, control["custom_id"]))

    async def pick(self, actor, *labels, rolls=""):
        """Choose the options whose labels hold these words, in the newest menu that has them all."""
        self.inputs += 1 + len(labels)
        for message in self.visible(actor)[::-1]:
            for menu in (control for control in controls_of(message) if control["type"] == _SELECT):
                values = [
                    next((o["value"] for o in menu["options"] if word in o["label"]), None) for word in labels
                ]
                if all(values):
                    shown = ResponseMessage(self.env, message)
                    return await self._act(
                        actor, actor.select(shown, values, custom_id=menu["custom_id"]), rolls
                    )
        raise AssertionError(f"no menu has {labels}")

    async def fill(self, actor, opened, *, rolls="", **values):
        self.inputs += 1 + len(values)
        return await self._act(actor, actor.submit_modal(opened.result, opened.form | values), rolls)

    async def dm(self, actor, text, *, rolls=""):
        self.inputs += 2
        return await self._act(actor, actor.send_dm(text), rolls)

    async def chat(self, actor, text, *, answering=None, at=None, rolls=""):
        self.inputs += 2
        self.env.backend.advance_clock(0.01)
        reply_to = answering and ResponseMessage(self.env, answering)
        return await self._act(actor, actor.send(at or self.channel, text, reply_to=reply_to), rolls)

    async def suggest(self, actor, command, option, typed="", **filled):
        choices = await actor.autocomplete(self.channel, command, option, typed, **filled)
        self.errors.require_none()
        assert len(choices) <= 25
        assert all(1 <= len(choice["name"]) <= 100 and len(choice["value"]) <= 100 for choice in choices)
        return {choice["name"]: choice["value"] for choice in choices}

    async def at_once(self, actions):
        """Send simcord actions (such as `actor.slash(...)`) without waiting for one before the next."""

        async def do_not_wait(**_):
            pass

        self.env._settle_internal = do_not_wait
        results = [await action for action in actions]
        self.env._settle_internal = self._settle
        await self.env.settle()
        self.errors.require_none()
        assert all(result.acknowledged for result in results)
        return results

    async def deliver_again(self):
        """Discord sends the last interaction a second time."""
        self.env.backend.emit("INTERACTION_CREATE", self.last_payload)
        await self.env.settle()
        self.errors.require_none()

    async def _act(self, actor, action, rolls=""):
        self.dice.load(rolls)
        before = {message.id: self._state(message) for message in self.messages()}
        first_request = len(self.env.http_requests)
        result = await action
        if not self.expects_errors:
            self.errors.require_none()
            assert getattr(result, "acknowledged", True), "the interaction was never answered"
        assert not self.dice.left, f"dice left over: {self.dice.left}"
        bot_id = self.env.bot.user.id
        changed = [m for m in self.messages() if m.author_id == bot_id and before.get(m.id) != self._state(m)]
        for control in (control for message in changed for control in controls_of(message)):
            assert control["custom_id"].split(":")[0] in self.env.bot.dispatcher.routes.presses
        others_dms = {channel for user, channel in self.env.backend.dm_channels.items() if user != actor.id}
        changed = [message for message in changed if message.channel_id not in others_dms]
        requests = self.env.http_requests[first_request:]
        return Reply(quick_copy(changed), result, requests, self.env.backend.cdn.get)

    async def _refused(self, action):
        before = await self.database()
        reply = await action
        assert reply.private
        assert not reply.public
        assert await self.database() == before
        return reply

    async def plant(self, message, at=None):
        """Put a message of the bot's in the channel, with that id, as if an earlier run had posted it."""
        channel = at or self.channel
        await self.env.bot.get_partial_messageable(channel.id).send("planted")
        await self.env.settle()
        stored = self.env.backend.messages[channel.id]
        planted = stored.pop(max(stored))
        planted.id, planted.content = int(message["id"]), message.get("content") or ""
        planted.embeds, planted.components = message.get("embeds", []), copy.deepcopy(message["components"])
        planted.flags = message.get("flags", 0)
        if reader := message.get("private_to"):
            user = user_payload(self.env.backend.get_user(getattr(self, reader).id))
            planted.interaction_metadata = {"id": str(planted.id), "type": 2, "user": dict(user)}
        stored[planted.id] = planted
        return planted

    def chatted(self, actor, lines, *, at=None):
        """Messages that are in the channel's history, though the bot never heard them arrive."""
        self.env.backend.advance_clock(self.seconds_apart)
        for line in lines:
            self.env.backend.create_message((at or self.channel).id, actor.id, line, broadcast=False)

    def wait(self, minutes):
        self.env.backend.advance_clock(minutes * 60)

    # Looking

    @staticmethod
    def _state(message):
        return repr((message.content, message.embeds, message.components))

    def messages(self):
        stored = (message for channel in self.env.backend.messages.values() for message in channel.values())
        return sorted(stored, key=lambda message: message.id)

    def visible(self, actor):
        if isinstance(actor, simcord.UserHandle):
            return [m for m in self.messages() if m.channel_id == self.env.backend.dm_channels.get(actor.id)]
        in_guild = (
            m
            for m in self.messages()
            if self.env.backend.get_channel(m.channel_id).guild_id == actor.guild.id
        )
        return [m for m in in_guild if simcord.actors.can_access_message(self.env, m.channel_id, m, actor)]

    def seen_by(self, actor):
        return read("\n".join(map(raw_text, self.visible(actor))))

    def now(self, reply):
        """How the messages of an earlier reply read now."""
        ids = {message.id for message in reply.messages}
        return read("\n".join(raw_text(message) for message in self.messages() if message.id in ids))

    def find(self, actor, label, on=None):
        exact = i18n.has_message(f"button-{label}")
        wanted = self.words(f"button-{label}") if exact else label
        for message in self.visible(actor)[::-1]:
            if on is None or message.id in {each.id for each in on.messages}:
                for control in controls_of(message):
                    shown = control.get("label", "")
                    if shown == wanted or (not exact and shown.startswith(wanted)):
                        return message, control
        raise AssertionError(f"no button {wanted!r} in:\n{self.seen_by(actor)[-1500:]}")

    def commands(self):
        return _by_path(self.registered())

    def registered(self):
        return _registered(self.env)

    async def actions(self):
        """The ids of the actions that can be undone, oldest first."""
        history = metadata.tables["history"]
        async with self.env.bot.dispatcher.database.reading() as connection:
            standing = select(history.c.id).where(history.c.state == "standing").order_by(history.c.number)
            return list(await connection.scalars(standing))

    async def stored_sheets(self):
        documents = metadata.tables["documents"]
        async with self.env.bot.dispatcher.database.reading() as connection:
            seats = await connection.scalars(
                select(documents.c.body).where(documents.c.kind.endswith(".seat")).order_by(documents.c.id)
            )
            return [json.loads(body)["sheet"] for body in seats]

    async def sheet(self, who=None, *, by=None, at=None):
        """A character's file, as the GM, or `by`, exports it."""
        inputs = self.inputs
        reply = await self.do(by or self.gm, "char export", at=at, **({"who": who} if who else {}))
        self.inputs = inputs
        assert reply.files, reply
        return next(json.loads(data) for name, data in reply.files.items() if name.endswith(".json"))

    async def traits(self, who, **how):
        return {trait["name"]: trait["current"] for trait in (await self.sheet(who, **how))["traits"]}

    async def stress(self, who):
        return tuple((await self.sheet(who))["stress"].values())

    async def database(self):
        """Every row of every table but those about the delivery of cards."""
        async with self.env.bot.dispatcher.database.reading() as connection:
            return {
                name: sorted(map(tuple, await connection.execute(select(table))), key=repr)
                for name, table in metadata.tables.items()
                if name not in ("cards", "card_changes")
            }
