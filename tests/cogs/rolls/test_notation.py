"""The card of /roll."""

import re

import discord
import pytest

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


@pytest.mark.parametrize(
    ("language", "line", "first", "second"),
    [
        ("en", "2d6+1 to hit, 1d6 damage", "to hit", "damage"),
        ("zh-TW", "2d6+1命中，1d6 傷害", "命中", "傷害"),
    ],
)
async def test_several_rolls_share_a_card(risus, line, first, second):
    w = risus
    rolled = await w.do(w.amy, "roll", dice=line, note="Hah", rolls="34 5")
    assert len(rolled.messages) == 1
    assert re.search(f"> Hah\n{first} ?8 · .*\n{second} ?5 · ", rolled.public)
    assert re.search(
        f"Luna\n{first} ?3 · .*\n{second} ?6 · ", (await w.press(w.bob, "again", rolls="11 6")).public
    )
    await w.do(w.amy, "roll", dice=f"1d6 {first * 30}, 1d6 {second}", rolls="1 1")
    assert "#2 4" in await w.press(w.amy, "again", rolls="3 4")


@pytest.mark.parametrize(
    ("language", "line", "left", "right"),
    [("en", "choice[Sword, secret] Hm", "Sword", "secret"), ("zh-TW", "Choice【左、右】Hm", "左", "右")],
)
async def test_a_choice(risus, line, left, right):
    w = risus
    assert f"🎲 {left} · Ronin\n> Hm" in (await w.do(w.amy, "roll", dice=line, rolls="3")).public
    assert f"🎲 {right} · Luna" in (await w.press(w.bob, "again", rolls="4")).public
    assert f"🎲 {left}" in await w.chat(w.amy, f"<@{w.env.bot.user.id}> So [[{line}]]", rolls="1")
    assert "🎲" not in (await w.do(w.amy, "roll", dice=f"暗骰 {line}", rolls="6")).public
    assert w.words("choice-unreadable", limit=20) in await w.refused(w.amy, "roll", dice="choice[one]")


async def test_no_label_or_option_gives_private_text_away(eotw):
    for line in ("choice[joy, grief]", "1d6 joy, 1d6 grief"):
        await eotw.refused(eotw.bob, "roll", dice=line)


@pytest.mark.parametrize("language", ["en", "zh-TW"])
async def test_discords_marks_in_a_note_work_and_ping_nobody(risus):
    w, role = risus, risus.guild.create_role("Heroes")
    hidden = {w.guild.default_role: discord.PermissionOverwrite(view_channel=False)}
    plots = w.guild.create_text_channel("the-traitor", overwrites=hidden)
    marks = f"<t:1800000000:R> {w.bob.mention} {role.mention} {w.channel.mention} {plots.mention} <a:wink:12>"
    rolled = await w.do(w.amy, "roll", dice=f"1d6 {marks} ||<@!{w.gm.id}>|| *x* <b> </log:1>", rolls="1")
    assert rf"> {marks} ||<@!{w.gm.id}>|| \*x\* \<b> \</log:1>" in raw_text(rolled.messages[0])
    assert not rolled.pinged
    for command in ("log export", "session replay"):
        for name, data in (await w.do(w.gm, command)).files.items():
            words = data.decode().replace("\\", "")
            words = re.sub("</?time[^>]*>", "", words)  # The page shows it in its reader's zone.
            assert "2027-01-15 08:00 UTC @Bob @Heroes #tavern #… :wink:" in words, name
            assert "@Gus" in words, name
