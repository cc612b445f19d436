"""Nothing private reaches anyone else, by any route."""

import json
import random

import pytest
from alembic.operations import Operations
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory

from bot.reading.resemblance import gives_away
from bot.reading.text import Typed
from bot.rules.eotw.text.trauma_names import read_name
from bot.storage import schema

GROUP_DM = {"context": 2, "authorizing_integration_owners": {"1": "1"}}


async def all_sent_to(w, actor):
    """Their logs, exports and replay."""
    commands = ["log show", "log export", "session replay", "me export"]
    commands += ["campaign export"] * (actor is w.gm)
    return "\n".join([(await w.do(actor, command)).everything for command in commands])


async def reword_traumas(w, actor, text):
    await w.do(actor, "char edit")
    return await w.fill(actor, await w.press(actor, "Traumas"), traumas=text)


@pytest.mark.parametrize(
    ("typed", "name", "private"),
    [
        ("Divorce (private)", "Divorce", True),
        ("Divorce(Private).", "Divorce", True),
        ("(private) Divorce", "Divorce", True),
        ("Divorce [secret]", "Divorce", True),
        ("Divorce - private", "Divorce", True),
        ("private: Divorce", "Divorce", True),
        ("||Divorce||", "Divorce", True),
        ("Divorce (2019, private)", "Divorce (2019)", True),
        ("Divorce (private) (public)", "Divorce", True),
        ("Divorce (keep this private)", "Divorce (keep this private)", True),
        ("鯨魚恐懼（保密）", "鯨魚恐懼", True),
        ("【不公開】鯨魚恐懼", "鯨魚恐懼", True),
        ("鯨魚恐懼 保密", "鯨魚恐懼 保密", True),
        ("流產（祕密）", "流產", True),
        ("流產（寶密）", "流產（寶密）", True),
        ("Miscarriage (not public)", "Miscarriage", True),
        ("Miscarriage (privte)", "Miscarriage (privte)", True),
        ("Miscarriage private:True", "Miscarriage private:True", True),
        ("骨折（左腳）", "骨折（左腳）", False),
        ("鯨魚恐懼（公開）", "鯨魚恐懼", False),
        ("Family secret (public)", "Family secret", False),
        ("Shot by a privateer", "Shot by a privateer", False),
        ("Broken leg (left)", "Broken leg (left)", False),
    ],
)
def test_a_traumas_name_is_read_with_its_mark(typed, name, private):
    read, is_private = read_name(Typed.of(typed), private=False)
    assert (read.text, is_private) == (name, private)


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("trauma add", {"name": "Divorce (private)", "severity": 1}),
        ("trauma add", {"name": "Divorce（保密）", "severity": 1, "private": False}),
        ("trauma convert", {"name": "Divorce (private)"}),
        ("trauma convert", {"name": "Divorce", "private": True}),
    ],
)
@pytest.mark.parametrize("is_third", [False, True])
async def test_the_private_mark_works_in_every_command(eotw, command, options, is_third):
    w = eotw
    for _ in range(2 * is_third):
        await w.do(w.gm, "trauma add", who="Ann", category="mental", severity=1)
    await w.do(w.gm, "stress", who="Ann", category="mental", amount=2)
    reply = await w.do(w.gm, command, who="Ann", category="mental", **options)
    assert reply.result.response.ephemeral  # Discord shows what was typed behind a public reply.
    if is_third and command == "trauma convert":
        await w.press(w.gm, "confirm")
    trauma = (await w.sheet(by=w.amy))["traumas"][-1]
    assert (trauma["name"], trauma["private"]) == ("Divorce", True)
    assert "Divorce" not in w.seen_by(w.bob) + await all_sent_to(w, w.gm)


@pytest.mark.parametrize("message_content", [True])
@pytest.mark.parametrize(
    "how",
    [
        "reworded",
        "renamed",
        "moved",
        "added again",
        "imported again",
        "then removed",
        "then deleted",
        "then forgotten",
    ],
)
async def test_a_trauma_made_private_loses_its_name_everywhere(eotw, how):
    w = eotw
    await w.do(w.gm, "trauma add", who="Ann", category="mental", severity=2, name="Wolves")
    await reword_traumas(w, w.amy, "Mental: Nightmares (public)")
    await w.do(w.gm, "session start", title="A night of Nightmares")
    await w.do(w.gm, "trauma add", who="Ben", category="physical", severity=1, name="Sprain")
    await w.do(w.amy, "roll", dice="logic Nightmares", note="the nightmares again", rolls="11111 6")
    secret = await w.do(w.amy, "roll", dice="logic Nightmares in secret", rolls="11111 6")
    await w.chat(w.bob, "Ann's Nightmares are back, ＮＩＧＨＴＭＡＲＥＳ")
    await w.do(w.gm, "session end", recap="Nightmares all round")
    if how == "imported again":
        await w.do(w.amy, "char import", text="Name: Ann\n3 2 4 3 2 2\nTraumas: Mental: Nightmares")
        await w.press(w.gm, "admit")
    elif how == "added again":
        await w.do(w.gm, "trauma remove", who="Ann", trauma="Nightmares")
        await w.do(w.amy, "trauma add", who="Ann", category="social", severity=1, name="Nightmares (private)")
    else:
        typed = {"renamed": "Mental: Bad dreams", "moved": "Social: Shy\nPhysical: Bad dreams"}
        await w.do(w.gm, "campaign gm", user=w.amy)  # In play, only a GM may add a trauma by an edit.
        await reword_traumas(w, w.amy, typed.get(how, "Mental: Nightmares"))
    later = (await w.press(w.amy, "reveal", on=secret)).text
    if how == "then removed":
        await w.do(w.gm, "trauma remove", who="Ann", trauma="mental 1")
    if how == "then deleted":
        await w.do(w.amy, "char delete", name="Ann")
        await w.press(w.amy, "confirm")
    if how == "then forgotten":
        await w.do(w.amy, "me forget")
        await w.press(w.amy, "confirm")
        assert "Wolves" not in repr(await w.database())
    later += await all_sent_to(w, w.gm) + await all_sent_to(w, w.bob)
    assert "Sprain" in later
    assert not [
        name for name in ("nightmares", "wolves", "bad dreams", "ｎｉｇｈｔ") if name in later.lower()
    ]


async def test_a_trauma_made_private_before_the_upgrade_loses_its_name_too(eotw):
    w = eotw
    await w.do(w.gm, "trauma add", who="Ann", category="mental", severity=2, name="Nightmares")
    await w.do(w.gm, "trauma add", who="Ben", category="mental", severity=2, name="Sprain")
    await reword_traumas(w, w.amy, "Mental: Bad dreams")
    async with w.env.bot.dispatcher.database.writing() as connection:
        await connection.exec_driver_sql("DELETE FROM documents WHERE kind IN ('once-public', 'withheld')")
        await connection.run_sync(run_upgrade, "0007")
        await connection.commit()
    log = await all_sent_to(w, w.gm)
    assert ("Sprain" in log, "Nightmares" in log) == (True, False)


def run_upgrade(connection, revision):
    with Operations.context(MigrationContext.configure(connection)):
        ScriptDirectory(str(schema.migrations_folder())).get_revision(revision).module.upgrade()


async def test_a_trauma_made_public_again_gets_its_name_back(eotw):
    await eotw.do(eotw.gm, "trauma add", who="Ann", category="mental", severity=2, name="Nightmares")
    await reword_traumas(eotw, eotw.amy, "Mental: Nightmares")
    await eotw.refused(eotw.gm, "undo")
    await eotw.do(eotw.amy, "undo")
    assert "gains Mental trauma: Nightmares" in (await eotw.do(eotw.bob, "log export")).everything


@pytest.mark.parametrize(
    ("said", "text", "is_near"),
    [
        ("Loer fear of dogs", "fear of dogs", True),
        ("fear of dog", "fear of dogs", True),
        ("I freeze, my faer of dgos takes over completely", "fear of dogs", True),
        ("dogs", "fear of dogs", True),
        ("FearOfDogs", "fear of dogs", True),
        ("greif", "Grief", True),
        ("鲸渔恐惧发作", "鯨魚恐懼", True),
        ("鯨魚", "鯨魚恐懼", True),
        ("since my father left home", "I was seven, and my father left; nobody said why", True),
        ("I throw a stick for the dog", "fear of dogs", False),
        ("a brief look", "Grief", False),
        ("out of the way", "fear of dogs", False),
        ("我去釣魚", "鯨魚恐懼", False),
    ],
)
def test_what_gives_a_private_text_away(said, text, is_near):
    assert gives_away(said, text) == is_near


@pytest.fixture
async def afraid(eotw):
    await eotw.do(
        eotw.amy, "trauma add", who="Ann", category="mental", severity=2, name="fear of dogs (private)"
    )
    return eotw


@pytest.mark.parametrize(
    "line",
    [
        "/roll dice:2d6 fear of dogs",
        "/roll dice:2d6[fear of dogs]",
        "/roll dice:logic note:Fear of Dogs",
        "/eotw test stat:logic note:my fear of dogs",
        "/eotw test value:3 note:my fear of dogs",
        "/eotw sprint note:fear of dogs!",
        "/eotw attack target:Ben note:fear of dgos",
    ],
)
async def test_words_near_a_private_text_are_refused_in_private(afraid, line):
    reply = await afraid.type(afraid.amy, line)
    assert ("private text" in reply.private, reply.public) == (True, "")


@pytest.mark.parametrize("in_chat", [False, True])
@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("logic fear of dog", None),
        ("logic Loer fear of dogs", "Without"),
        ("logic, that faer of dgos takes over", "Count"),
        ('logic "dogs!"', "Count"),
    ],
)
async def test_a_near_miss_of_a_private_trauma_counts_and_is_never_posted(afraid, line, answer, in_chat):
    w = afraid
    w.dice.otherwise = 1
    if in_chat:
        reply = await w.chat(w.amy, f"<@{w.env.bot.user.id}> {line}")
    else:
        reply = await w.do(w.amy, "roll", dice=line)
        assert reply.result.response.ephemeral
    if answer:
        reply = await w.press(w.amy, answer, on=reply)
    assert "negative: trauma 1" in reply.public
    posted = [each for each in w.visible(w.bob) if each.author_id == w.env.bot.user.id]
    seen = repr([each.components for each in posted]) + await all_sent_to(w, w.gm)
    assert not [word for word in ("dog", "dgos", "faer") if word in seen]


async def test_the_builder_and_the_chat_keep_a_private_text_too(afraid):
    w = afraid
    await w.do(w.amy, "eotw test")
    await w.pick(w.amy, "Dexterity")
    assert "private text" in await w.fill(w.amy, await w.press(w.amy, "say"), note="fear of dog")
    for line in (
        "xyzzy fear of dog",
        "xyzzy secretly arsenic",
        "xyzzy and then some more words about dogs",
    ):
        reply = await w.chat(w.amy, f"<@{w.env.bot.user.id}> {line}")
        assert reply.public.splitlines() == [w.words("chat-not-in-public"), "For Amy"]
    assert "fear of dog" in await w.do(w.bob, "roll", dice="1d6 fear of dog", rolls="1")
    both = await w.do(w.amy, "eotw test", stat="logic", using="mental 1, dogs", rolls="11111 6")
    assert both.result.response.ephemeral


@pytest.mark.parametrize(
    ("line", "rolls"),
    [
        ("2d6 in secret ambush", "11"),
        ("2d6 ambush, secretly", "11"),
        ("2d6 secret ambush", "11"),
        ("Secret 2d6 ambush", "11"),
        ("2d6 secertly ambush", "11"),
        ("2d6 privately ambush", "11"),
        ("2d6 I secretly lay an ambush", "11"),
        ("暗骰2d6 ambush", "11"),
        ("2d6暗骰 ambush", "11"),
        ("logic vs 2 secretly ambush", "11111 66"),
        ("logic secretly vs 2 ambush", "11111 66"),
        ("logic vs 2 ambush (secret)", "11111 66"),
        ("logic I lay an ambush in secret and wait", "11111"),
    ],
)
async def test_any_line_can_be_secret(eotw, line, rolls):
    typed = await eotw.do(eotw.amy, "roll", dice=line, rolls=rolls)
    assert typed.result.response.ephemeral
    assert "ambush" in typed.private
    assert "rolled in secret" in typed.public
    await eotw.chat(eotw.amy, f"<@{eotw.env.bot.user.id}> {line}", rolls=rolls)
    posted = [each for each in eotw.visible(eotw.bob) if each.author_id == eotw.env.bot.user.id]
    assert "ambush" not in repr([each.components for each in posted])


async def test_a_secret_door_or_a_secret_agent_is_no_secret_roll(risus):
    await risus.do(risus.cat, "char import", text="Name: Spy\nSecret agent 3")
    assert (
        "the secret door" in (await risus.do(risus.cat, "roll", dice="1d6 the secret door", rolls="1")).public
    )
    assert "Secret agent" in (await risus.do(risus.cat, "roll", dice="secret agent vs 1", rolls="111")).public


@pytest.mark.parametrize("message_content", [True])
async def test_a_spoiler_stays_hidden_on_cards_and_in_files(risus):
    w = risus
    await w.do(w.gm, "session start")
    for line, rolls in (("2d6 ｜｜the *ring*｜｜", "11"), ("Sword I take ||the *ring*||", "111")):
        reply = await w.do(w.amy, "roll", dice=line, rolls=rolls)
        assert r"||the \\*ring\\*||" in repr(reply.messages[0].components)
    await w.chat(w.bob, "so ||the *ring*||")
    asked = await w.do(w.gm, "risus ask", note="||the ring||")
    ended = await w.do(w.gm, "session end", recap="||the ring||")
    assert all("||the ring||" in repr(each.messages[0].components) for each in (asked, ended))
    files = (await w.do(w.bob, "session replay")).files | (await w.do(w.bob, "log export")).files
    for name, opening in (("replay.md", "</summary>"), ("log.md", "</summary>"), ("replay.html", '"0">')):
        story = files[name].decode().rpartition("</style>")[2]
        assert story.count("ring") - story.count("ring\n") >= story.count(f"{opening}the ") >= 4
        assert "|the" not in story


@pytest.mark.parametrize("message_content", [True])
async def test_a_spoiler_hides_the_lines_and_the_options_inside_it(risus):
    w = risus
    for line, rolls in (("2d6 poison", "11"), ("Sword vs 1 poison", "111")):
        reply = await w.chat(w.amy, f"I smile. ||Then [[{line}]]||", rolls=rolls)
        assert w.words("rolled-in-secret", who="Amy") in reply
    assert "poison" not in repr([each.components for each in w.visible(w.bob)])
    chosen = await w.do(w.amy, "roll", dice="choice[||kill, spare||]", rolls="1")
    assert "||kill||" in repr(chosen.messages[0].components)
    assert "\\|" not in repr(chosen.messages[0].components)


async def test_a_group_dm_is_not_private(world):
    w = world
    await w.do(w.gm, "campaign start", game="eotw")
    await w.do(w.amy, "char create")
    for answer in ("Ann", "3 2 4 3 2 2", "skip", "skip", "skip", "skip", "Mental: Divorce"):
        await w.dm(w.amy, answer)
    w.payload = GROUP_DM
    for options in ({}, {"game": "risus"}, {"game": "risus", "where": "here"}):
        reply = await w.do(w.amy.user, "char create", **options)
        assert reply.result.response.ephemeral
        assert "Divorce" not in reply


async def test_a_gms_log_can_be_shared(eotw):
    w, den = eotw, await eotw.thread(private=True)
    await w.do(w.gm, "char import", text="Name: Gail\n223324\nTraumas: Mental: Heights")
    await w.do(w.gm, "eotw npc", name="Ghoul", stats="3")
    await w.do(w.gm, "roll", dice="1d6 in plain sight", rolls="1")
    await w.do(w.gm, "roll", dice="1d6 ambush", secret=True, rolls="2")
    await w.do(w.bob, "roll", dice="1d6 pocket", secret=True, rolls="3")
    await w.do(w.amy, "roll", dice="1d6 whisper", at=den, rolls="4")
    await w.do(w.gm, "stress", who="Ghoul", category="social", amount=2)
    secrets = ["ambush", "pocket", "whisper", "Social stress"]
    for reader, own in ((w.gm, secrets), (w.bob, ["pocket"]), (w.amy, ["whisper"]), (w.cat, [])):
        files = {name: data.decode() for name, data in (await w.do(reader, "log export")).files.items()}
        assert set(files) == {"log.md", "log.jsonl", *(["private.md", "private.jsonl"] if own else [])}
        assert [json.loads(line)["dice"] for line in files["log.jsonl"].splitlines()][-3:] == [[1], [], []]
        for name, text in files.items():
            assert [each for each in secrets if each in text] == (own if "private" in name else [])
    assert "whisper" not in await w.do(w.cat, "log show")

    files = {name: data.decode() for name, data in (await w.do(w.gm, "campaign export")).files.items()}
    shared = "".join(text for name, text in files.items() if not name.startswith("private/"))
    assert not [each for each in (*secrets, "Heights", "Grief", "Ghoul** ·") if each in shared]
    assert "characters/ghoul.json" not in files
    assert {"private/private.md", "private/characters/ghoul.json"} <= set(files)
    assert "Heights" in files["private/characters/gail.txt"]


class Evening:
    """Plays at random, planting a marker in each secret, and knows who may read each marker."""

    def __init__(self, w, seed):
        self.w, self.random = w, random.Random(seed)
        self.players = {w.amy: "Ann", w.bob: "Ben", w.cat: "Cleo"}
        self.readers = {}

    def marker(self, *readers):
        word = "".join(self.random.choices("bcdfghjklmnpqrstvwxz", k=9))
        self.readers[word] = set(readers)
        return word

    def mistyped(self, name):
        at = self.random.choice([0, len(name) - 1])
        return self.random.choice([name.upper(), name[:at] + name[at + 1 :], name + "s", f"my {name} again"])

    async def add_trauma(self, player):
        name, category = f"old {self.marker(player)}", self.random.choice(["physical", "mental", "social"])
        marked = self.random.choice(["{} (private)", "{}（保密）", "(secret) {}", "{} - private"]).format(
            name
        )
        await self.w.do(
            player, "trauma add", who=self.players[player], category=category, severity=1, name=marked
        )

    async def convert(self, player):
        await self.w.do(self.w.gm, "stress", who=self.players[player], category="social", amount=1)
        await self.w.do(self.w.gm, "eotw scene")
        await self.w.do(player, "trauma convert", category="social", name=f"{self.marker(player)} (private)")

    async def name_a_trauma(self, player):
        for name in [each["name"] for each in (await self.w.sheet(by=player))["traumas"]][-1:]:
            typed = self.random.choice([name, self.mistyped(name)])
            line = self.random.choice(
                ["/roll dice:logic Loer {} vs 1", "/roll dice:logic {}", "/roll dice:1d6 {}"]
            )
            await self.w.type(player, line.format(typed))
            await self.w.do(
                player, "eotw test", stat="logic", **{self.random.choice(["using", "note"]): typed}
            )

    async def reword(self, player):
        await reword_traumas(self.w, player, f"Mental: old {self.marker(player)}")

    async def roll_in_secret(self, player):
        roller = self.random.choice([player, self.w.gm])
        line = self.random.choice(["2d6 in secret {}", "暗骰 1d6 {}", "logic {}, secretly", "secret 3d6 {}"])
        await self.w.do(roller, "roll", dice=line.format(self.marker(roller, self.w.gm)))

    async def type_in_secret(self, player):
        line = f"<@{self.w.env.bot.user.id}> 2d6 secretly {self.marker(player, self.w.gm)}"
        await self.w.chat(player, line)

    async def prepare(self, player):
        gm = self.w.gm
        await self.w.do(gm, "cast")
        text = f"# Cellar\n> {self.marker(gm)}\nRat: 2"
        await self.w.fill(gm, await self.w.press(gm, "edit"), text=text)

    async def hand_out(self, player):
        """Of two handouts, one goes to one player; and of a table, only the first entry is drawn."""
        w, gm = self.w, self.w.gm
        name, clue = self.marker(gm, player), self.marker(gm, player)
        lines = [f"! {name}: {clue}", f"> {self.marker(gm)}", f"! {self.marker(gm)}: {self.marker(gm)}"]
        lines += [f"? Drawer: Key, {self.marker(gm)}", f"? {self.marker(gm)}: {self.marker(gm)}"]
        await w.do(gm, "cast", file=("cast.txt", "\n".join(["# Study", *lines]).encode()), encounter="Study")
        await w.pick(gm, name)
        await w.press(gm, "show-some")
        handed = await w.press(gm, self.players[player])
        for reader in (w.dan, *self.players):
            assert (clue in await w.press(reader, "read", on=handed)) == (reader is player)
            if "Handouts" in repr((await w.do(reader, "campaign show")).messages[0].components):
                await w.press(reader, "handouts")
        assert "Key" in (await w.do(gm, "roll", dice="Drawer")).public

    async def undo(self, player):
        await self.w.do(self.w.gm, "undo")

    async def forget(self, player):
        await self.w.do(player, "me forget")
        await self.w.press(player, "confirm")
        await self.sit_down(player)

    async def sit_down(self, player):
        sheet = f"Name: {self.players[player]}\n3 2 4 3 2 2\nMental: +Lore\nRumor: {self.marker(player)}"
        await self.w.do(player, "char import", text=sheet)

    async def step(self):
        moves = [self.add_trauma, self.name_a_trauma, self.roll_in_secret, self.type_in_secret] * 2
        moves += [self.name_a_trauma, self.convert, self.reword, self.prepare, self.undo, self.forget]
        moves += [self.hand_out] * 2
        player = self.random.choice(list(self.players))
        if "Logic" not in await self.w.do(player, "char show"):
            await self.sit_down(player)
        await self.random.choice(moves)(player)

    def leaks_to(self, reader, text):
        """A marker's middle is enough, so that one with a typo is found too."""
        hidden = (word for word, readers in self.readers.items() if reader not in readers)
        return [word for word in hidden if word[1:-1] in text.lower()]


@pytest.mark.parametrize("message_content", [True])
@pytest.mark.parametrize("seed", range(3))
async def test_no_marker_reaches_anyone_who_may_not_read_it(world, seed):
    w, evening = world, Evening(world, seed)
    w.dice.otherwise, w.seconds_apart = 3, 5
    await w.do(w.gm, "campaign start", game="eotw")
    for _ in range(40):
        await evening.step()
    assert len(evening.readers) > 20
    for reader in (w.gm, w.dan, *evening.players):
        files = await all_sent_to(w, reader)
        sent = [
            each
            for each in (*w.visible(reader), *w.visible(reader.user))
            if each.author_id == w.env.bot.user.id
        ]
        assert (
            evening.leaks_to(reader, files + repr([(each.content, each.components) for each in sent])) == []
        )
        shared = (await w.do(reader, "log export")).files["log.md"].decode()
        assert evening.leaks_to(None, shared + (await w.do(reader, "session replay")).everything) == []
