"""The card of /roll."""

import re

from tests.support.formats import RELEASED
from tests.support.releases import open_released
from tests.support.replies import color_of, raw_text


def emojis(reply):
    return re.findall(r"<:(\w+):", raw_text(reply.messages[0]))


async def test_a_card_names_the_character_and_draws_each_d6_as_it_counted(risus):
    w = risus
    counted = await w.do(w.amy, "roll", dice="５Ｂ６＞＝４ 我拔刀", note="again!", rolls="25523")
    assert "🎲 2 successes · Ronin\n> 我拔刀 again!" in counted
    assert emojis(counted) == ["die2", "hit5", "hit5", "die2", "die3"]
    assert "🎲 5 successes · Luna" in await w.press(w.bob, "again", rolls="66666")

    kept = await w.do(w.amy, "roll", dice="3d6k2 [*fire* @everyone] + 1d1 >= 13", rolls="536")
    assert "🎲 12 · ❌ Failure · Ronin" in kept
    assert emojis(kept) == ["hit5", "diex3", "hit6"]
    assert r"\*fire\*" in raw_text(kept.messages[0])
    assert (color_of(kept.messages[0]), kept.pinged) == ("bad", set())

    assert "🎲 3, 7 · Gus" in await w.do(w.gm, "roll", dice="x2 2d6", rolls="12 34")
    assert "🎲 11, 2 · Gus" in await w.press(w.gm, "again", rolls="56 11")
    assert not (await w.do(w.amy, "roll", dice="x20 5d6>=4", rolls="4" * 100)).files
    assert "stuck at “kk”" in await w.refused(w.amy, "roll", dice="2d6kk")
    log = (await w.do(w.gm, "log export")).everything
    assert "我拔刀" in log
    assert "<:" not in log


async def test_a_bare_number_offers_its_die(world):
    w = world
    assert "🎲 100 · Amy\nNo die was rolled.\n1d100" in await w.do(w.amy, "roll", dice="100")
    await w.do(w.amy, "roll", dice="6", secret=True)
    rolled = await w.press(w.amy, "1d6", rolls="4")
    assert "🎲 4 · Amy" in rolled.private
    assert rolled.public == "🔒 Amy rolled in secret."


async def test_a_roll_stored_by_the_release_shows_in_the_log(world, tmp_path):
    w = world
    await open_released(w, RELEASED / "0.1.0.sql", tmp_path / "released.db")
    logs = [(await w.do(w.gm, "log export", at=table)).everything for table in (w.channel, w.train)]
    assert any("🎲 4 · Amy" in log and "1d6 (3) + 1" in log for log in logs)
