import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.framework.render import Renderer, upload_names
from bot.framework.symbols import Symbols
from bot.ui.cards import Card, File
from tests.support.replies import components_in


@pytest.mark.parametrize(
    ("name", "uploaded"),
    [
        ("log-2.jsonl", r"log-2\.jsonl"),
        ("Goblin_#2.json", r"Goblin_2\.json"),
        ("Zoë_Ｂ.txt", r"Zoe_B\.txt"),
        ("露娜.json", r"lastcall-[0-9a-f]+\.json"),
        ("露娜_Luna.json", r"Luna-[0-9a-f]+\.json"),
        ("山賊_2.json", r"lastcall-2-[0-9a-f]+\.json"),
        ("SPOILER_SPOILER_x.txt", r"Spoiler_SPOILER_x\.txt"),
    ],
)
def test_a_name_keeps_what_ascii_can_say(name, uploaded):
    assert re.fullmatch(uploaded, *upload_names([name]))


def test_two_chinese_names_differ_even_in_separate_messages():
    assert upload_names(["露娜.json"]) != upload_names(["阿良.json"])


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.text("aA2-_#. é露", max_size=4) | st.text(max_size=80), min_size=1, max_size=6))
def test_every_upload_has_a_plain_name_of_its_own_and_is_placed_by_it(stems):
    card = Card("Files", files=[File(f"{stem}.json", b"{}") for stem in stems])
    message = Renderer(Symbols(), "en").card(card).as_message()
    names = [file.filename for file in message["files"]]
    assert all(re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9_-]{0,90}\.json", name) for name in names)
    assert len({name.lower() for name in names}) == len(stems)
    placed = [
        each["file"]["url"] for each in components_in(message["view"].to_components()) if "file" in each
    ]
    assert placed == [f"attachment://{name}" for name in names]
