"""The public surface: Discord's limits on it, its reference and examples, and what releases promised."""

import re
import tomllib
from pathlib import Path

import pytest

from bot import i18n
from bot.app import create_bot
from bot.config import Settings
from bot.demo.tables import NPCS
from bot.phrases import phrase
from tests.support import surface
from tests.support.formats import RELEASED, lines, release_order
from tools import reference

ROOT = Path(__file__).parent.parent.parent
_EXAMPLE = re.compile(r"`(/[a-z]+(?: [^`]*)?)`")


def size_of(item):
    """As Discord counts it: each field's longest translation. Checks each field on the way."""
    size = len(str(item.get("value", "")))
    for field in ("name", "description"):
        if field in item:
            size += max(map(len, [item[field], *item.get(f"{field}_localizations", {}).values()]))
    if "value" in item:
        assert 1 <= len(item["name"]) <= 100
        assert 1 <= len(item["name_localizations"]["zh-TW"]) <= 100
        return size
    assert re.fullmatch("[a-z]{1,32}", item["name"])
    assert not item.get("name_localizations")
    for description in (item["description"], item["description_localizations"]["zh-TW"]):
        assert 2 <= len(description) <= 80, description
    children = item.get("options", []) + item.get("choices", [])
    required = [bool(child.get("required")) for child in children]
    assert len(children) <= 25
    assert required == sorted(required, reverse=True)
    return size + sum(map(size_of, children))


async def test_the_translated_tree_is_within_discords_limits(world):
    assert len(world.registered()) <= 100
    assert max(map(size_of, world.registered())) <= 8000


async def test_the_reference_is_current(world):
    for language, path in reference.PAGES.items():
        assert path.read_text(encoding="utf-8") == reference.page(world.commands(), language), (
            "run: make reference"
        )


async def test_nothing_that_a_release_offered_is_gone_and_all_that_is_offered_is_listed(world):
    promised = surface.promised()
    present = surface.present(world.commands(), world.env.bot.dispatcher.routes.presses)
    gone, new = surface.broken(promised, present), present - promised
    assert not gone, f"These were promised. Keep each, and require nothing more of its callers.{lines(gone)}"
    assert not new, f"These are new. Add them to tests/released/{surface.UNRELEASED.name}:{lines(new)}"


def test_a_promise_is_broken_by_a_loss_or_a_new_requirement_and_not_by_a_dropped_one():
    promises = {"/a requires x y", "/b requires", "/c requires", "verb d", "verb e"}
    offered = {"/a requires x", "/b requires z", "verb d"}
    assert surface.broken(promises, offered) == {"/b requires", "/c requires", "verb e"}


def test_a_python_name_is_promised_without_its_arguments(tmp_path):
    path = tmp_path / "1.0.0.surface"
    path.write_text("bot.f requires x\nbot.f takes x as argument 1\n/a requires x\n", encoding="utf-8")
    assert surface.promised(path) == {"bot.f", "/a requires x"}


async def test_the_bot_is_made_as_the_docs_show(database_url, dice):
    bot = create_bot(Settings(database_url=database_url), d6=dice)
    assert not bot.is_ready()
    await bot.close()
    assert bot.is_closed()


def examples(language):
    """Every command in backticks, in that language's messages and docs."""
    chinese = language == "zh-TW"
    pages = [
        page for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")] if ("zh-TW" in page.name) == chinese
    ]
    sources = [*(ROOT / "bot" / "locales" / language).glob("*.*"), *pages]
    found = {example for path in sources for example in _EXAMPLE.findall(path.read_text(encoding="utf-8"))}
    return sorted(each for each in found if not each.startswith("/luck "))  # See tests/test_example_game.py.


@pytest.mark.parametrize("language", i18n.LANGUAGES)
async def test_every_example_in_the_help_and_the_docs_runs(world):
    """One that is only a command's name must exist. The others run as the GM of a practice table."""
    w, tables = world, {}
    w.dice.otherwise = 4
    for game in ("risus", "eotw"):
        w.channel = tables[game] = w.guild.create_text_channel(game)
        await w.do(w.gm, "campaign start", game=game)
        for number, player in enumerate((w.gm, w.amy, w.bob), 1):
            await w.do(player, "char import", text=w.words(f"demo-{game}-sheet-{number}"))
        npc = NPCS[game]
        await w.do(
            w.gm,
            f"{game} npc",
            **{k: v if isinstance(v, int) else i18n.plain(v, w.language) for k, v in npc.items()},
        )
    refusals = []
    w.watch_refusals(refusals.append)
    paths = w.commands()
    for example in examples(w.language):
        if ":" not in example:
            assert any(f"{path} ".startswith(f"{example[1:]} ") for path in paths), example
            continue
        game = "eotw" if example.split()[0] in ("/eotw", "/stress", "/trauma") else "risus"
        place = w.guild.create_text_channel("new") if example.startswith("/campaign start") else tables[game]
        reply = await w.type(w.gm, example, at=place)
        assert not refusals, (example, reply)


@pytest.mark.parametrize("language", i18n.LANGUAGES)
async def test_every_help_page_is_one_card_and_the_first_is_one_screen(world):
    assert len((await world.do(world.amy, "help")).text.splitlines()) <= 20
    for topic in ("characters", "gm", "risus", "eotw"):
        reply = await world.press(world.amy, world.words(f"choice-{topic}"))
        assert i18n.plain(phrase(f"help-{topic}"), world.language) in reply.private


def test_the_package_and_the_changelog_have_the_version_of_the_newest_release():
    root = RELEASED.parents[1]
    newest = max(RELEASED.glob("[0-9]*.pins"), key=release_order).stem
    assert tomllib.loads((root / "pyproject.toml").read_text("utf-8"))["project"]["version"] == newest
    assert f"## {newest}" in (root / "CHANGELOG.md").read_text("utf-8").splitlines()
