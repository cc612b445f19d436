import pytest

from bot import limits
from tests.support.pictures import shown, upload
from tests.support.replies import raw_text

INN = ("cast.txt", b"# The inn\nInnkeeper: Gossip 3\nHound x2: Bite 2")


@pytest.fixture
def w(risus):
    return risus


def speaker(reply):
    return reply.public.splitlines()[0]


async def test_it_is_one_request_under_the_characters_name_and_face(w):
    await w.do(w.amy, "char edit", portrait=upload())
    said = await w.do(w.amy, "say", text="Who goes there?")
    assert said.public.splitlines()[:2] == ["Ronin", "Who goes there?"]
    assert shown(said) == [((256, 171), "beside")]
    assert len(said.requests) == 1
    assert "Who goes there?" in await w.do(w.bob, "log show")


async def test_its_words_stay_text_and_ping_nobody(w):
    words = f"# @everyone <@{w.bob.id}> **hi** [a](b) 2d6"
    said = await w.do(w.amy, "say", text=words)
    assert words in said.public.replace("\u200b", "")
    assert rf"\<@{w.bob.id}>" in raw_text(said.messages[0])
    assert not said.pinged


async def test_refusals(w):
    assert "Ronin" in await w.refused(w.bob, "say", text="I am a fool.", who="Ronin")
    assert "nothing to say" in await w.refused(w.amy, "say", text="\u200b")
    assert "1,500" in (await w.refused(w.amy, "say", text="a" * 1501)).text.replace("1500", "1,500")
    assert "who:" in await w.refused(w.gm, "say", text="Hello.")


async def test_private_text_is_not_said(eotw):
    w = eotw
    await w.do(
        w.amy, "trauma add", who="Ann", category="mental", severity=1, name="Fear of deep water", private=True
    )
    assert "private text" in await w.refused(w.amy, "say", text="My fear of deep water!")


async def test_a_gm_stays_the_speaker_whom_they_named(w):
    await w.do(w.gm, "cast", file=INN)
    assert [*await w.suggest(w.gm, "say", "who")] == ["Ronin", "Luna", "Innkeeper", "Hound"]
    assert speaker(await w.do(w.gm, "say", text="Welcome.", who="inn")) == "Innkeeper"
    await w.restart()
    assert speaker(await w.do(w.gm, "say", text="Sit down.")) == "Innkeeper"
    assert speaker(await w.do(w.gm, "say", text="Thanks.", who=f"<@{w.bob.id}>")) == "Luna"
    assert speaker(await w.do(w.gm, "say", text="A beer.")) == "Luna"
    await w.do(w.bob, "char leave")
    assert "who:" in await w.refused(w.gm, "say", text="Hello?")


async def test_a_player_has_only_their_own_voices(w):
    for owner in (w.gm, w.amy):
        await w.do(owner, "cast", file=INN)
    assert [*await w.suggest(w.amy, "say", "who")] == ["Ronin"]
    assert "Hound" not in await w.refused(w.amy, "say", text="Free beer!", who="Innkeeper")


@pytest.mark.parametrize("who", ["amy", "gm"])
async def test_its_speaker_or_a_gm_takes_it_back_without_trace(w, who):
    said = await w.do(w.amy, "say", text="A slip.")
    await w.do(w.amy, "say", text="Later words.")
    assert "Only whoever" in await w.press_refused(w.bob, "take-back", on=said)
    assert not (await w.press(getattr(w, who), "take-back", on=said)).public
    assert "A slip." not in w.seen_by(w.bob)
    assert "Later words." in w.seen_by(w.bob)
    assert "A slip." not in repr(await w.database())


async def test_undo_takes_it_back_and_returns_the_words(w):
    said = await w.do(w.amy, "say", text="A slip.")
    assert "A slip." in (await w.do(w.amy, "undo")).private
    assert not w.now(said)


async def test_talk_is_not_play(w):
    await w.do(w.amy, "say", text="Hello.")
    form = await w.do(w.amy, "char edit")
    if not form.result.modal:
        form = await w.press(w.amy, w.words("section-traits"))
    [(name, text)] = [(name, text) for name, text in form.form.items() if "Sword" in text]
    await w.fill(w.amy, form, **{name: text.replace("Sword 3", "Sword 2")})
    assert (await w.traits("Ronin"))["Sword"] == 2


async def test_it_leaves_a_fights_buttons_where_they_are(w):
    await w.do(w.gm, "risus npc", name="Chief", traits="Axe 4")
    await w.do(w.gm, "risus fight", action="start")
    await w.do(w.amy, "risus roll", trait="Sword", rolls="123")
    said = await w.do(w.amy, "say", text="Yield!")
    assert said.public.splitlines() == ["Ronin", "Yield!", "Take back"]
    assert len(said.requests) == 1


async def test_forgetting_erases_what_was_said_in_their_name(w):
    await w.do(w.amy, "say", text="My own words.")
    await w.do(w.gm, "say", text="Words put in my mouth.", who="Ronin")
    await w.do(w.bob, "say", text="Another's words.")
    await w.do(w.amy, "me forget")
    await w.press(w.amy, "confirm")
    stored = repr(await w.database())
    assert [each in stored for each in ("My own", "my mouth", "Ronin", "Another")] == [
        False,
        False,
        False,
        True,
    ]


async def test_a_trauma_that_was_said_aloud_and_is_private_now_is_in_no_record(eotw):
    w, trauma = eotw, {"who": "Ann", "category": "mental", "severity": 1, "name": "Fear of deep water"}
    await w.do(w.amy, "trauma add", **trauma)
    await w.do(w.amy, "say", text="It is my fear of deep water.")
    await w.do(w.amy, "trauma add", **trauma, private=True)
    for command in ("log export", "session replay"):
        record = (await w.do(w.bob, command)).everything
        assert ("It is my" in record, "deep water" in record) == (True, False)


async def test_a_gms_undo_passes_over_what_others_said(w):
    await w.do(w.amy, "risus roll", trait="Sword", rolls="123")
    said = [await w.do(each, "say", text="Unfair!") for each in (w.amy, w.bob)]
    assert "Sword" in (await w.do(w.gm, "undo")).public
    assert all(w.now(each) for each in said)


async def test_a_name_and_a_colon_choose_the_speaker(w):
    await w.do(w.gm, "cast", file=("cast.txt", "# 客棧\n老王\n客棧老闆".encode()))
    for user, options, lines in [
        (w.gm, {"text": "快逃", "who": "老王"}, ["老王", "快逃"]),
        (w.gm, {"text": "客棧老闆：要住店嗎？"}, ["客棧老闆", "要住店嗎？"]),
        (w.gm, {"text": "老：這邊請"}, ["客棧老闆", "老：這邊請"]),
        (w.gm, {"text": "快逃", "who": "老王"}, ["老王", "快逃"]),
        (w.gm, {"text": "老闆：結帳"}, ["客棧老闆", "結帳"]),
        (w.gm, {"text": "客棧老闆：快逃", "who": "老王"}, ["老王", "客棧老闆：快逃"]),
        (w.amy, {"text": "ronin : At 9:30."}, ["Ronin", "At 9:30."]),
        (w.amy, {"text": "Luna: run!"}, ["Ronin", "Luna: run!"]),
    ]:
        assert (await w.do(user, "say", **options)).public.splitlines()[:2] == lines


async def test_the_log_lists_its_first_words_but_no_part_of_a_private_name(eotw):
    w, trauma = eotw, {"who": "Ann", "category": "mental", "severity": 1, "name": "Fear of deep water"}
    await w.do(w.amy, "trauma add", **trauma)
    await w.do(w.amy, "say", text="Listen".ljust(limits.QUOTED - 15, "!") + " fear of deep water, and more.")
    await w.do(w.amy, "trauma add", **trauma, private=True)
    await w.do(w.amy, "say", text="Never mind.")
    log = (await w.do(w.bob, "log show")).everything
    assert ("Listen!" in log, "fear of" in log.lower()) == (True, False)
