"""The creation chat's examples and models, and what spans ask for."""

import random
import re

import pytest

from bot.i18n import LANGUAGES, has_message
from bot.reading.talk import model
from bot.reading.talk.edits import Edit, edits_in
from bot.reading.talk.model import Span
from bot.reading.talk.replies import bare_choice, declines
from bot.reading.text import Typed
from tools.talk import examples, train

EXAMPLES = examples.load()
KINDS = {"edit", "yes", "no", "skip", "done", "undo", "back", "cancel", "show", "ideas", "talk", "ask:this"}
LABELS = {
    *("name", "desc", "more", "trait", "summon", "note", "stat", "n", "rest", "all", "up", "down", "swap"),
    *("remove", "move", "old", "new", "pos", "neg", "cat", "item", "dmg", "arm", "count", "trauma", "x"),
}


def test_the_models_were_trained_on_todays_examples():
    assert train.DIGEST.read_text().strip() == examples.digest(), "Run: make train"


def test_the_models_still_see_messages_as_they_did_in_training():
    chance, found = random.Random(0), []
    for example in chance.sample([each for each in EXAMPLES if each.kind == "edit"], 200):
        variation = examples.Variation(example, chance, as_written=True)
        reading = model.read(Typed.of("".join(text for _, text in example.pieces)), variation.setting)
        labelled = [(label, text) for label, text in example.pieces if label not in ("", "x")]
        found.append([(span.label, span.text) for span in reading.spans] == labelled)
    assert sum(found) >= 170, "Run: make train"


def test_each_model_is_under_three_megabytes():
    assert [path.stat().st_size < 3e6 for path in train.MODELS.glob("*.xz")] == [True] * 3


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_example_is_well_formed(language):
    own = [example for example in EXAMPLES if example.language == language]
    assert len(own) >= 3000
    for example in own:
        labels = {label for label, _ in example.pieces if label}
        assert example.step in ("*", "finish", *examples.GAMES[0], *examples.GAMES[1]), example
        assert example.kind in KINDS or has_message(example.kind.replace("ask:", "explain-")), example
        assert labels <= LABELS, example
        assert (example.kind == "edit") == bool(labels - {"x"}), example


def edits_of(marked):
    text, spans = "", []
    for label, words, plain in re.findall(r"\[(\w+) ([^]]+)]|([^[]+)", marked):
        spans += [Span(label, words, len(text), len(text) + len(words))] if label else []
        text += words or plain
    return edits_in(spans, text)


def trait(name, dice=None, **details):
    return Edit("put", "traits", name, dice, details)


@pytest.mark.parametrize(
    ("marked", "edits"),
    [
        ("[n 4] in [trait a], [n three] in [trait b]", [trait("a", 4), trait("b", 3)]),
        ("[trait a], [trait b] [n 四]顆, [trait c]", [trait("a"), trait("b", 4), trait("c")]),
        ("[trait a] and [trait b] [all 3] each", [trait("a", 3), trait("b", 3)]),
        ("[summon a] [n 2] ([note old])", [trait("a", 2, summon=True, note="old")]),
        ("[rest rest] to [trait a], [trait b] [n 2]", [trait("b", 2), Edit("rest", "traits", "a")]),
        ("[n 2] from [down a] to [up b]", [Edit("shift", "", "a", -2), Edit("shift", "", "b", 2)]),
        ("[new b], not [old a]", [Edit("rename", name="a", other="b")]),
        (
            "[move a] and [move b] to [cat social], add [pos c]",
            [
                Edit("move", name="a", value="social"),
                Edit("move", name="b", value="social"),
                Edit("put", "features", "c", "positive", {"category": None}),
            ],
        ),
        ("[swap a] and [swap b]", [Edit("swap", name="a", other="b")]),
        ("[stat dex] [n 4], others [all 2]", [Edit("put", "values", "dex", 4), Edit("others", value=2)]),
        (
            "[item bat] [dmg 2], [count two] [item pens]",
            [
                Edit("put", "equipment", "bat", details={"damage": 2}),
                Edit("put", "equipment", "pens", details={"uses": 2}),
            ],
        ),
        (
            "[cat physically] [trauma a] and [trauma b]",
            [Edit("put", "traumas", "a", "physical"), Edit("put", "traumas", "b", "physical")],
        ),
        (
            "[trauma a], and [trauma b] which is [cat mental]",
            [Edit("put", "traumas", "a"), Edit("put", "traumas", "b", "mental")],
        ),
    ],
)
def test_what_is_said_about_a_name_goes_with_that_name(marked, edits):
    assert edits_of(marked) == edits


@pytest.mark.parametrize(
    "said", ["nah mate", "no, all good here", "I'd rather not", "none, thanks!", "還好欸"]
)
def test_everyday_ways_of_declining(said):
    assert declines(said)


@pytest.mark.parametrize(
    "said", ["no friends", "im not fine", "fine china", "bus pass", "no, undo", "沒有朋友"]
)
def test_what_only_sounds_like_declining(said):
    assert not declines(said)


@pytest.mark.parametrize(
    ("said", "choice"),
    [
        ("bad i guess", "negative"),
        ("the positive one", "positive"),
        ("postive", "positive"),
        ("是優點啦", "positive"),
        *((said, None) for said in ("bad knees", "not good", "possessive", "負責任", "what is positive")),
    ],
)
def test_a_choice_is_bare_only_with_nothing_else_said(said, choice):
    assert bare_choice(said, ("positive", "negative")) == choice
