"""People who only talk, handouts and random tables."""

import re

import pytest

from bot import i18n
from bot.cogs.cast.cards import example
from bot.cogs.cast.casts import Subject, write_cast
from bot.cogs.cast.reading import read_cast
from bot.demo import drawings
from bot.errors import Refusal
from bot.rules.eotw.npcs import read_npc as eotw_npc
from bot.rules.risus.npcs import read_npc as risus_npc

STUDY = """# The study
> Only Ann can read it.
Butler
Hound ×2: {stats}
! Diary: The last page has been torn out.
> A forgery.
? Desk drawer: Brass key, Candle ×3, Letter opener (1 use), nothing, You hear steps., Quill"""
GAMES = {"risus": ("Sword 3", "Bite 2"), "eotw": ("324322", "2")}
every_reader = pytest.mark.parametrize("read_npc", [risus_npc, eotw_npc])


def read(text, read_npc=risus_npc):
    (encounter,) = cast = read_cast(text, read_npc).encounters
    assert read_cast(write_cast(cast), read_npc).encounters == cast
    return encounter


@every_reader
@pytest.mark.parametrize(
    ("line", "name", "count"),
    [
        *((name, name, 1) for name in ("Butler", "old man Jenkins", "Dr. O'Hara", "管家", "約翰·史密斯")),
        ("- Villagers x3", "Villager", 3),
        ("村民 ×３（友方）", "村民", 3),
        ("Maid > She did it.", "Maid", 1),
    ],
)
def test_a_bare_name_only_talks(read_npc, line, name, count):
    first, second = read(f"# A\n{line}\nCook\n! Menu: Soup 2", read_npc).roles
    assert (first.name, first.count, first.stats, second.name, second.stats) == (name, count, "", "Cook", "")


@every_reader
@pytest.mark.parametrize(
    "line",
    ["She did it", "Afraid of fire.", "管家其實是兇手", "怕火，不會開門", "Secret: a cook", "真相：老闆娘"],
)
def test_a_remark_is_not_taken_for_a_name(read_npc, line):
    (butler,) = read(f"# A\nButler\n{line}", read_npc).roles
    assert butler.note == line


@pytest.mark.parametrize(
    ("line", "name", "text", "note"),
    [
        (
            "! Diary: At 9:30 | x3 | [b]run[/b] ① → **go**",
            "Diary",
            "At 9:30 | x3 | [b]run[/b] ① → **go**",
            "",
        ),
        ("！日記：最後一頁，被撕掉了。＞是假的", "日記", "最後一頁，被撕掉了。", "是假的"),
        ("- !Map", "Map", "", ""),
        ("! Scene: A hall > Trapped", "Scene", "A hall", "Trapped"),
        ("! Name: <@1> // 2", "Name", "<@1> // 2", ""),
    ],
)
def test_a_handout_keeps_its_words(line, name, text, note):
    (handout,) = read(f"# A\n{line}").handouts
    assert (handout.name, handout.text, handout.note) == (name, text, note)


@pytest.mark.parametrize(
    ("line", "entries"),
    [
        ("? T: Key, Axe (damage 1, 2 uses), 1,000 coins", ("Key", "Axe (damage 1, 2 uses)", "1,000 coins")),
        ("？T：鑰匙、蠟燭×３，刀（傷害１，１次）", ("鑰匙", "蠟燭×３", "刀（傷害１，１次）")),
        ("? T: Rain, then hail; Fog", ("Rain, then hail", "Fog")),
    ],
)
def test_a_tables_entries(line, entries):
    assert read(f"# A\n{line}").tables[0].entries == entries


def test_an_npc_may_be_called_by_question_marks():
    assert [role.name for role in read("# A\n???: Fist 2\n?: Fist 2").roles] == ["???", "?"]


@pytest.mark.parametrize(
    "lines",
    [
        ["? Drawer"],
        ["? T: " + "a," * 101],
        ["! H: " + "a" * 1001],
        [f"! H{number}" for number in range(51)],
        [f"? T{number}: a" for number in range(51)],
    ],
)
def test_the_limits(lines):
    with pytest.raises(Refusal, match="cast-unreadable"):
        read("\n".join(["# A", *lines]))


def test_pictures_are_set_by_name():
    study = read(STUDY.format(stats="2")).with_pictures(
        {Subject("npc", "butler"): 7, Subject("handout", "Diary"): 8}
    )
    assert list(study.pictures.values()) == [0, 7, 0, 8]


@pytest.fixture(params=GAMES)
async def study(world, request):
    w, (sheet, stats) = world, GAMES[request.param]
    await w.do(w.gm, "campaign start", game=request.param)
    for player, name in ((w.amy, "Ann"), (w.bob, "Ben"), (w.cat, "Cleo")):
        await w.do(player, "char import", text=f"Name: {name}\n{sheet}")
    await w.do(w.gm, "cast", file=("cast.txt", STUDY.format(stats=stats).encode()), encounter="The study")
    return w


async def show(w, *names):
    await w.do(w.gm, "cast", encounter="The study")
    await w.pick(w.gm, "Diary")
    if not names:
        return await w.press(w.gm, "show-everyone")
    await w.press(w.gm, "show-some")
    return await (w.pick(w.gm, *names) if len(names) > 1 else w.press(w.gm, *names))


async def all_sent_to(w, actor):
    commands = ["campaign show", "log show", "log export", "session replay", "me export"]
    return "\n".join([(await w.do(actor, command)).everything for command in commands]) + w.seen_by(actor)


async def forget(w, actor):
    await w.do(actor, "me forget")
    await w.press(actor, "confirm")


async def test_someone_who_only_talks_is_announced_and_takes_no_seat(study):
    w = study
    assert (await w.press(w.gm, "bring-in")).public.startswith("Enter Hound 1, Hound 2, Butler.")
    assert "Butler" not in await w.do(w.amy, "campaign show")
    assert "torn out" in await w.pick(w.gm, "Diary")  # It stays at hand.
    sent = await all_sent_to(w, w.amy)
    assert not [word for word in ("Diary", "torn", "drawer", "Brass", "forgery") if word in sent]


async def test_a_handout_for_everyone_is_posted_listed_and_can_be_undone(study):
    w = study
    assert "Handouts" not in repr((await w.do(w.dan, "campaign show")).messages[0].components)
    shown = await show(w)
    assert ("torn out" in shown.public, "forgery" in shown.public) == (True, False)
    await w.do(w.gm, "cast", file=("cast.txt", b"# The study\n! Diary: Rewritten"))
    await w.do(w.dan, "campaign show")
    await w.press(w.dan, "handouts")
    await w.press(w.dan, "back")
    await w.press(w.dan, "handouts")
    assert "torn out" in (await w.press(w.dan, "Diary")).private
    await w.do(w.gm, "undo")
    assert "torn" not in await all_sent_to(w, w.amy)


@pytest.mark.parametrize("names", [["Ann"], ["Ann", "Ben"]])
async def test_a_handout_for_some_reaches_nobody_else(study, names):
    w = study
    await w.do(w.gm, "campaign gm", user=w.dan)
    handed = await show(w, *names)
    assert all(name in handed.public for name in names)
    assert "torn out" in (await w.press(w.amy, "read", on=handed)).private
    for other in (w.cat, w.dan):
        assert w.words("handout-not-yours") in await w.press_refused(other, "read", on=handed)
        assert "Diary" not in await all_sent_to(w, other)
    assert "Diary" not in (await w.do(w.gm, "campaign export")).everything
    await w.do(w.gm, "undo")
    assert w.words("handouts-none") in await w.press_refused(w.amy, "handouts")


async def test_everyone_in_a_private_thread_is_not_everyone(study):
    w, den = study, await study.thread(private=True)
    await w.do(w.gm, "cast", encounter="The study", at=den)
    await w.pick(w.gm, "Diary")
    await w.press(w.gm, "show-everyone")
    assert "Handouts" in repr((await w.do(w.amy, "campaign show", at=den)).messages[0].components)
    assert "Handouts" not in repr((await w.do(w.cat, "campaign show")).messages[0].components)
    assert "torn" not in (await w.do(w.cat, "log export")).everything


async def test_a_double_tap_shows_it_once(study):
    await study.pick(study.gm, "Diary")
    _, second = await study.press_twice(study.gm, "show-everyone")
    assert study.words("handout-shown-already") in second
    assert "torn out" in (await show(study)).public


async def test_export_and_erasure_cover_handouts_and_draws(study):
    w = study
    await show(w)
    await show(w, "Ann", "Ben")
    await w.press(w.gm, "draw", rolls="1")
    for reader in (w.gm, w.amy):
        assert "torn out" in (await w.do(reader, "me export")).files["my-data.json"].decode()
    await forget(w, w.amy)
    assert str(w.amy.id) not in repr(await w.database())
    assert "torn out" in await w.press(w.bob, "read")
    await forget(w, w.gm)
    stored = repr(await w.database())
    assert not [word for word in ("Diary", "torn", "drawer", "Brass", str(w.gm.id)) if word in stored]


async def test_the_first_to_press_takes_what_was_drawn(study):
    w = study
    drawn = await w.press(w.gm, "draw", rolls="2")
    assert "Desk drawer → Candle ×3" in drawn.public
    assert "Brass" not in await all_sent_to(w, w.amy)
    _, second = await w.press_twice(w.bob, "take", on=drawn)
    assert w.words("table-taken") in second
    assert "Take" not in repr([each.components for each in w.visible(w.amy)])
    sheet = await w.do(w.bob, "char show")
    assert ("Candle" in sheet, w.words("things-self-recorded") in sheet) == (True, False)
    await w.do(w.gm, "undo")
    await w.press(w.amy, "take")
    assert ["Candle" in await w.do(each, "char show") for each in (w.amy, w.bob)] == [True, False]


@pytest.mark.parametrize("face", "45")
async def test_what_is_no_thing_cannot_be_taken(study, face):
    drawn = await study.do(study.gm, "roll", dice="desk drawer", rolls=face)
    assert "Desk drawer" in drawn.public
    assert "Take" not in repr(drawn.messages[0].components)


@pytest.mark.parametrize("message_content", [True])
async def test_only_its_owner_draws_by_name(study):
    w = study
    for line in (".r Desk drawer", "You rummage. [[ｄｅｓｋ drawer]]"):
        assert "Brass key" in (await w.chat(w.gm, line, rolls="1")).public
    await w.refused(w.amy, "roll", dice="Desk drawer")
    secret = await w.do(w.gm, "roll", dice="Desk drawer in secret", rolls="6")
    assert ("Quill" in secret.private, secret.public) == (True, "")
    await w.press(w.gm, "reveal")
    assert "Quill" in (await w.press(w.amy, "take")).public


@pytest.mark.parametrize("message_content", [True])
async def test_two_tables_of_one_name_are_asked_about_in_private(study):
    w = study
    await w.do(w.gm, "cast", file=("cast.txt", b"# Attic\n? Desk drawer: Moth, Dust"))
    assert "Attic" not in repr((await w.chat(w.gm, ".r Desk drawer")).messages[0].components)
    await w.refused(w.gm, "roll", dice="Desk drawer")
    assert "Moth" in (await w.press(w.gm, "Attic", rolls="1")).public


async def test_pictures_outlast_an_edit_and_are_shown_with_their_things(study):
    w = study
    for name in ("The study", "Butler", "Hound", "Diary"):
        await w.do(w.gm, "cast", picture=("a.png", drawings.face(name)), **{"for": name})
    await w.do(w.gm, "cast", encounter="The study")
    text = "# The library\n! Diary: Blank\n\nbutler\nHound ×2: 3\nMaid"
    await w.fill(w.gm, await w.press(w.gm, "edit"), text=text)
    await w.press(w.gm, "The library")

    def pictures_seen():
        return sum(len(each.attachments) for each in w.visible(w.dan))

    assert pictures_seen() == 0
    await w.press(w.gm, "bring-in")
    assert pictures_seen() == 3
    assert (await w.do(w.gm, "char show", who="Hound 2")).messages[0].attachments
    await w.pick(w.gm, "Diary")
    await w.press(w.gm, "show-everyone")
    assert pictures_seen() == 4
    await w.do(w.gm, "undo")
    assert pictures_seen() == 3
    await w.pick(w.gm, "Diary")
    await w.press(w.gm, "show-some")
    await w.press(w.gm, "Ann")
    assert (await w.press(w.amy, "read")).messages[0].attachments
    assert pictures_seen() == 3


async def test_undoing_an_entrance_takes_its_faces_with_it(study):
    w, names = study, [f"Guest {letter}" for letter in "ABCDEFG"]
    await w.do(w.gm, "cast", file=("cast.txt", "\n".join(["# Ball", "Hound: 3", *names]).encode()))
    for name in ("Ball", *names):
        await w.do(w.gm, "cast", picture=("a.png", drawings.face(name)), **{"for": name})
    for button in ("bring-in", "cast-fight"):
        await w.do(w.gm, "cast", encounter="Ball")
        await w.press(w.gm, button)
        assert sum(len(each.attachments) for each in w.visible(w.dan)) == 6
        await w.do(w.gm, "undo")
        assert not [each for each in w.visible(w.dan) if each.attachments]


async def test_a_new_handout_does_not_take_the_picture_of_its_namesake(study):
    w = study
    await w.do(w.gm, "cast", picture=("a.png", drawings.face("Diary")), **{"for": "Diary"})

    async def has_picture(title, cast):
        await w.do(w.gm, "cast", file=("cast.txt", cast), encounter=title)
        return bool((await w.pick(w.gm, "Diary")).messages[0].attachments)

    assert not await has_picture("Attic", b"# The study\n! Diary: Torn\n# Attic\n! Diary: Another")
    assert await has_picture("Cellar", b"# The study\nButler\n# Cellar\n! Diary: Moved")


async def test_a_draw_that_pushes_out_an_old_one_answers_no_request(study, monkeypatch):
    monkeypatch.setattr("bot.cogs.cast.random_tables._LEFT_LYING", 2)
    for _ in range(3):
        drawn = await study.do(study.gm, "roll", dice="Desk drawer", rolls="1")
        assert study.words("request-answered") not in drawn.public


@every_reader
@pytest.mark.parametrize(
    "more", ["半夜到燈塔來", "Come alone\nMeet me at 3", "Signed: Mary", "- a | b\n① Run"]
)
def test_a_handout_runs_on_to_a_blank_line(read_npc, more):
    scene = read(
        f"# A\n！血書：兇手是老闆娘。\n{more}\n> Forged\nBy Tom\n\nCook\n! Map\nNorth\nRat ×2: 2", read_npc
    )
    assert [role.name for role in scene.roles] == ["Cook", "Rat"]
    assert [(each.text, each.note) for each in scene.handouts] == [
        (f"兇手是老闆娘。\n{more}", "Forged\nBy Tom"),
        ("North", ""),
    ]


def test_a_table_runs_on_too():
    scene = read("```\n# A\n? Loot\n- Rope\nCandle ×3, Key\n```")
    assert (scene.roles, scene.tables[0].entries) == ((), ("Rope", "Candle ×3", "Key"))


@every_reader
@pytest.mark.parametrize(
    ("line", "name", "note"),
    [
        ("老漁夫：只會講話，知道密道", "老漁夫", "只會講話，知道密道"),
        ("**Butler:** knows it", "Butler", "knows it"),
    ],
)
def test_a_name_with_words_only_talks(read_npc, line, name, note):
    (role,) = read(f"# A\n{line}", read_npc).roles
    assert (role.name, role.stats, role.note) == (name, "", note)


async def test_an_encounter_knows_that_it_is_at_the_table(study):
    w = study
    assert w.words("cast-seated") in (await w.press(w.gm, "bring-in")).private
    card = await w.do(w.gm, "cast", encounter="The study")
    assert w.words("cast-seated") in card
    assert "Bring in" not in repr(card.messages[0].components)
    await w.press(w.gm, "cast-fight")
    await w.refused(w.gm, "char show", who="Hound 3")
    await w.do(w.gm, "cast", encounter="The study")
    assert "Hound 3" in (await w.press(w.gm, "bring-more")).public


@pytest.mark.parametrize(
    ("entry", "faces", "drawn", "thing", "count"),
    [
        ("2d6 金幣", "34", "7 金幣", "金幣", 7),
        ("２Ｄ６金幣", "34", "7金幣", "金幣", 7),
        ("Can ×1d6+1", "2", "Can ×3", "Can", 3),
        ("1d6x10 coins", "2", "20 coins", "coins", 20),
    ],
)
async def test_dice_are_rolled_at_the_draw_and_the_card_stays(study, entry, faces, drawn, thing, count):
    w = study
    await w.do(w.gm, "cast", file=("cast.txt", f"# B\n? T: {entry}, R2D2 (1d6)".encode()), encounter="B")
    first = await w.press(w.gm, "draw", rolls=f"1{faces}")
    assert (drawn in first.public, "R2D2" in first.private) == (True, True)
    await w.press(w.amy, "take")
    sheet = (await w.do(w.amy, "char show")).text
    assert re.search(rf"(?m)^{thing}( ×| · .* · ){count}\b", sheet)
    assert "R2D2 (1d6)" in (await w.press(w.gm, "draw", rolls="6")).public


async def test_the_card_speaks_as_an_npc(study):
    w = study
    said = await w.fill(w.gm, await w.pick(w.gm, "Butler"), text="You rang?")
    assert said.public.splitlines()[:2] == ["Butler", "You rang?"]
    assert "Desk drawer" in said.private


@pytest.mark.parametrize("language", ["en", "zh-TW"])
@pytest.mark.parametrize(("game", "read_npc"), [("risus", risus_npc), ("eotw", eotw_npc)])
def test_the_forms_hint_fits_and_shows_each_kind_of_line(language, game, read_npc):
    hint = i18n.plain(example(game, "hint"), language)
    scene = read(hint, read_npc)
    assert len(hint) <= 100
    assert [len(each) for each in (scene.roles, scene.fighters, scene.handouts, scene.tables)] == [2, 1, 1, 1]


@pytest.mark.parametrize("line", ["Rat: 2", "老鼠：２", "rat swarm (4)", "Rat (Bite 2)", "Rat: Bite 2"])
def test_an_export_keeps_a_bare_name_apart_from_the_npc_below(line):
    cook, rat = read(f"# A\nCook\n! Menu: Soup\n\n{line}").roles
    assert (cook.stats, cook.note, rat.line) == ("", "", line)


@every_reader
@pytest.mark.parametrize("line", ["線索：地上有腳印", "Clue: footprints"])
def test_a_labelled_note_gets_a_hint_about_handouts(read_npc, line):
    (said,) = read_cast(f"# A\nButler\n{line}", read_npc).kept
    assert "for a handout" in i18n.plain(said, "en")


IN_DOUBT = [
    *(
        ("", line, line)
        for line in ("poisoned wine", "Secret Passage", "書桌下暗門", "怕火", "old man Jenkins")
    ),
    ("! Safe: It reads,\n", "密碼：3", "密碼"),
    ("? Loot: Key\n> Rare.\nFloor: 2\n", "Code: 4", "Code"),
]


@pytest.mark.parametrize(("above", "line", "name"), IN_DOUBT)
async def test_a_line_in_doubt_reaches_the_table_only_if_the_gm_says_so(study, above, line, name):
    w, text = study, f"# Vault\nMaid\nRat ×2: 2\n{above}{line}"
    assert name in await w.do(w.gm, "cast", file=("cast.txt", text.encode()), encounter="Vault")
    asked = await w.press(w.gm, "bring-in")
    assert (name in asked.private, asked.public) == (True, "")
    told = (await w.press(w.gm, "cast-omit")).public
    assert ("Maid" in told, "Rat" in told, name in told) == (True, True, False)
    await w.do(w.gm, "cast", encounter="Vault")
    await w.press(w.gm, "bring-more")
    assert name in (await w.press(w.gm, "cast-include")).public


async def test_fight_asks_about_a_line_in_doubt_too(study):
    w = study
    await w.do(w.gm, "cast", file=("cast.txt", b"# Vault\nRat: 2\n! Safe\nCode: 4"), encounter="Vault")
    assert not (await w.press(w.gm, "cast-fight")).public
    assert "Code" not in (await w.press(w.gm, "cast-omit")).public


@pytest.mark.parametrize(("above", "line", "name"), IN_DOUBT)
def test_a_doubt_outlasts_an_export(above, line, name):
    assert read(f"# A\n{above}{line}\n\nRat: 2").roles[-1 if above else 0].may_be_text


@every_reader
@pytest.mark.parametrize("prop", ["! Map: Here", "? Loot: Key, Rope", "! Map: Here\n> Forged."])
def test_an_export_keeps_an_npc_in_doubt_out_of_the_prop_above(read_npc, prop):
    _, guard = read(f"# A\n{prop}\nRat ×2: 2\nGuard 3", read_npc).roles
    assert (guard.name, guard.may_be_text) == ("Guard", True)


async def test_bring_them_in_is_no_answer_for_a_line_added_since(study):
    w, text = study, b"# Vault\nold man Jenkins"
    await w.do(w.gm, "cast", file=("cast.txt", text), encounter="Vault")
    asked = await w.press(w.gm, "bring-in")
    await w.do(w.gm, "cast", file=("cast.txt", text + b"\npoisoned wine"))
    again = await w.press(w.gm, "cast-include", on=asked)
    assert ("poisoned wine" in again.private, again.public) == (True, "")
    assert "poisoned wine" in (await w.press(w.gm, "cast-include")).public


def test_a_few_words_above_an_npc_are_in_doubt_as_its_name():
    assert [role.may_be_text for role in read("# A\npoisoned wine\nRat: 2").roles] == [True]


@pytest.mark.parametrize("lines", ["管家", "town guards x3", "! H: Hi\n\nRat: 2", "! H: Hi\nRat ×2: 2"])
def test_what_is_in_no_doubt(lines):
    assert [role.may_be_text for role in read(f"# A\n{lines}").roles] == [False]


async def test_naming_someone_who_only_talks_says_so_and_what_would_work(study):
    w = study
    assert "only talks" not in await w.refused(w.amy, "char show", who="Butler")  # Nobody has met him yet.
    await w.press(w.gm, "bring-in")
    is_risus = "traits" in await w.sheet("Ann")
    refusals = [
        await w.refused(w.gm, "adjust", changes="Butler stress +1"),
        await w.refused(w.gm, "adjust", changes="Ann, butler Rope +1"),
        await w.refused(w.amy, "adjust", changes="give Butler 2 coins"),
        await w.refused(w.gm, "char show", who="Butl"),
        await w.refused(w.amy, "risus attack" if is_risus else "eotw attack", target="Butler"),
    ]
    if not is_risus:
        refusals.append(await w.refused(w.gm, "stress", who="Butler", category="physical", amount=1))
    for refusal in refusals:
        assert "Butler only talks" in refusal
        assert "/cast" in refusal
    await w.do(w.gm, "cast", file=("cast.txt", b"# Hall\nButler x2: 2"), encounter="Hall")
    await w.press(w.gm, "bring-in")
    assert "Butler" in await w.do(
        w.gm, "adjust", changes="Butler " + ("Butler -1" if is_risus else "physical stress +1")
    )
