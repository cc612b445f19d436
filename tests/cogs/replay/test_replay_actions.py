"""What a replay tells of a table's history."""

import pytest

from bot import i18n
from bot.cogs.replay.actions import passages_of
from bot.cogs.replay.story import Action, FightEnd
from bot.storage.history import History
from bot.table.events import Event


async def told(w, threads=()):
    """Each passage as plain text, from after the two characters joined."""
    [(scope, *_)] = (await w.database())["campaigns"]
    async with w.env.bot.dispatcher.database.reading() as connection:
        history = History(connection, Event)
        listed = await history.recent(scope, 100)
        entries = [await history.get(scope, entry.id) for entry in reversed(listed)]
    return [words_of(passage) for passage in passages_of(entries, dict(threads))][2:]


def words_of(passage):
    if isinstance(passage, FightEnd):
        lines = ["end"]
    else:
        lines = [passage.headline, *passage.details] if isinstance(passage, Action) else [passage.title]
    words = " / ".join(i18n.plain(line, "en") for line in lines)
    return f"{passage.thread}: {words}" if passage.thread else words


async def test_an_undone_roll_and_the_bookkeeping_are_left_out(risus):
    await risus.do(risus.amy, "risus roll", trait="Sword", rolls="651")
    await risus.do(risus.gm, "undo")
    await risus.do(risus.gm, "campaign settings", approve=True)
    assert await told(risus) == []


async def test_a_corrected_roll_stands_once_where_it_was_made(risus):
    w = risus
    first = await w.do(w.amy, "risus roll", trait="Sword", difficulty=3, note="Hah", rolls="651")
    await w.do(w.bob, "risus roll", trait="Sums", rolls="11")
    await w.fill(w.gm, await w.more(w.gm, "correct", on=first), difficulty="2")
    ronin, luna = await told(w)
    assert ronin.startswith("✅ Success · 2 successes · Ronin / > Hah / ")
    assert ronin.endswith("difficulty 2 · 4+ succeeds / ✏️ Corrected")
    assert "Luna" in luna


async def test_a_secret_roll_shows_what_the_table_saw_until_it_is_revealed(risus):
    w = risus
    await w.do(w.gm, "risus roll", dice=2, secret=True, note="ambush", rolls="66")
    await w.do(w.amy, "pump", extra=1, trait="Sword", secret=True, note="poison", rolls="6543")
    assert await told(w) == ["🔒 Amy rolled in secret. / ▸ Ronin: Sword 3 → 2 (pump)"]
    await w.press(w.amy, "reveal")
    [revealed] = await told(w)
    assert "poison" in revealed
    assert "since revealed" in revealed


async def test_rewards_are_told_as_they_come_and_go(risus):
    w = risus
    await w.do(w.gm, "risus reward", name="Coin", effect="reroll", who="Ronin")
    await w.do(w.gm, "risus reward", name="Coin", remove=True, who="Ronin")
    await w.do(w.gm, "risus reward", name="Coin", who="Ronin")
    await w.do(w.amy, "risus reward", name="Coin", remove=True)
    await w.do(w.amy, "risus reward", name="Rope", bonus=1)
    assert ["Coin" in line for line in await told(w)] == [True, True, True, True, False]


async def test_gear_and_features_are_told_however_they_were_entered(eotw):
    w = eotw
    await w.do(w.amy, "eotw gear", name="Crowbar")
    await w.do(w.gm, "eotw feature", who="Ann", name="Limp", category="physical", kind="negative")
    await w.do(w.gm, "char edit", who="Ann")
    await w.fill(w.gm, await w.press(w.gm, "Equipment"), equipment="Lantern")
    crowbar, limp, lantern = await told(w)
    assert "Crowbar" in crowbar
    assert "Limp" in limp
    assert "Lantern" in lantern


async def test_an_npcs_numbers_stay_with_the_gm(risus):
    await risus.do(risus.gm, "risus npc", name="Chief", traits="Axe 4")
    await risus.do(risus.gm, "trait", who="Chief", trait="Axe", change="-1")
    assert await told(risus) == ["Enter Chief."]
    await risus.do(risus.gm, "risus fight", action="start")
    await risus.do(risus.gm, "trait", who="Chief", trait="Axe", change="-3")
    assert await told(risus) == [
        "Enter Chief.",
        "⚔️ Fight 1",
        "The GM adjusts Chief. / ▸ Chief: out of the fight",
    ]


@pytest.mark.parametrize("announced", [True, False])
async def test_a_fight_is_a_section_however_it_began(risus, announced):
    w = risus
    await w.do(w.gm, "risus npc", name="Rat", traits="Teeth 2")
    await w.do(w.gm, "risus defense", who="Rat", trait="Teeth")
    if announced:
        await w.do(w.gm, "risus fight", action="start")
    await w.do(w.amy, "risus attack", target="Rat", trait="Sword", rolls="661 11")
    await w.do(w.gm, "risus fight", action="end")
    await w.do(w.gm, "undo")
    await w.do(w.gm, "risus fight", action="next")
    await w.do(w.gm, "risus fight", action="end")
    assert [passage.split(" / ")[0] for passage in await told(w)] == [
        "Enter Rat.",
        "⚔️ Fight 1",
        "💥 Ronin hits Rat (2 to 0)",
        "Round 2",
        "🏁 The fight is over.",
        "end",
    ]


async def test_a_threads_fight_bears_its_name(eotw):
    w, cellar = eotw, await eotw.thread("Cellar")
    await w.do(w.gm, "eotw fight", action="start", first="players", who="Ann", at=cellar)
    await w.do(w.gm, "eotw fight", action="end", at=cellar)
    assert await told(w, {cellar.id: "Cellar"}) == [
        "Cellar: ⚔️ Fight 1",
        "Cellar: 🏁 The encounter is over",
        "Cellar: end",
    ]
