import doctest
import re
from pathlib import Path

import pytest

from bot import rules
from bot.app import GAMES
from bot.cogs.cast.casts import NpcLines
from bot.cogs.cast.reading import read_cast
from bot.cogs.characters.parts import Formats
from bot.reading import files

ROOT = Path(__file__).parent.parent
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]
FORMATS = {game.key: game[Formats] for game in GAMES}


def test_the_python_example_runs():
    result = doctest.testfile(str(ROOT / "docs" / "architecture.md"), module_relative=False, encoding="utf-8")
    assert (result.failed, result.attempted) == (0, 6)


@pytest.mark.parametrize("module", [rules, rules.risus, rules.eotw])
def test_the_names_on_offer_are_those_that_the_docs_list(module):
    page = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
    listed = re.search(rf"\| `{module.__name__}`: (.*?) \|", page)[1]
    assert set(re.findall(r"`(\w+)`", listed)) == set(module.__all__) - {"risus", "eotw"}


def test_the_example_files_and_sheets_import():
    for text in re.findall(
        r"```json\n(.*?)```", (ROOT / "docs" / "formats.md").read_text(encoding="utf-8"), re.S
    ):
        fields = files.read_json(text)
        assert FORMATS[fields.text("game")].read_file(fields).name == fields.text("name")
    for game in ("risus", "eotw"):
        for page in ROOT.glob(f"docs/{game}*.md"):
            text = re.search(r"```\n(.*?)```", page.read_text(encoding="utf-8"), re.S)[1]
            assert FORMATS[game].read_text(text).name == re.split("[:：]", text.splitlines()[0])[1].strip()


def test_every_link_between_pages_leads_somewhere():
    links = [
        (page, link)
        for page in PAGES
        for link in re.findall(r"\]\(([^):#]+)[)#]", page.read_text(encoding="utf-8"))
    ]
    assert links
    assert [link for page, link in links if not (page.parent / link).exists()] == []


def anchors_of(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text(encoding="utf-8"))
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_to_a_section_finds_its_heading(page):
    for path, anchor in re.findall(r"\]\(([^):#]*)#([^)]+)\)", page.read_text(encoding="utf-8")):
        assert anchor in anchors_of(page.parent / path if path else page), path


@pytest.mark.parametrize("page", sorted(ROOT.glob("docs/gm*.md")), ids=lambda page: page.name)
def test_the_example_cast_reads(page):
    text = re.search(r"```\n(.*?)```", page.read_text(encoding="utf-8"), re.S)[1]
    (encounter,) = read_cast(text, GAMES[0][NpcLines].read).encounters
    assert [(role.count, role.ally) for role in encounter.roles] == [(4, False), (1, False), (1, True)]
