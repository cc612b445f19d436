"""The files under released/VERSION-exports/GAME/ were exported by that release. Each imports whole."""

import json
from zipfile import ZipFile

import pytest

from tests.support.formats import RELEASED, losses

every_folder = pytest.mark.parametrize(
    "folder", sorted(RELEASED.glob("*-exports/*")), ids=lambda folder: f"{folder.parent.name}/{folder.name}"
)


def upload(path):
    return path.name, path.read_bytes()


@every_folder
async def test_a_released_character_file_and_its_text_import_whole(world, folder):
    w = world
    as_json, as_text = w.channel, w.guild.create_text_channel("text")
    for table, gm in ((as_json, w.gm), (as_text, w.amy)):
        await w.do(gm, "campaign start", game=folder.name, at=table)
    paths = sorted(folder.glob("*.json"))
    assert paths
    not_in_text = {"current", "stress"}
    if folder.parent.name == "0.1.0-exports":
        not_in_text |= {"items", "npc"}
    for path in paths:
        exported = json.loads(path.read_bytes())
        await w.do(w.gm, "char import", file=upload(path), at=as_json)
        assert not set(losses(exported, await w.sheet(exported["name"], at=as_json), path.name))
        await w.do(w.amy, "char import", file=upload(path.with_suffix(".txt")), at=as_text)
        from_text = await w.sheet(exported["name"], by=w.amy, at=as_text)
        lost = set(losses(exported, from_text, path.name))
        assert not {each for each in lost if not not_in_text & set(each.split("/"))}


@pytest.mark.parametrize(
    "path", sorted(RELEASED.glob("*-exports/*/cast.txt")), ids=lambda path: str(path.relative_to(RELEASED))
)
async def test_a_released_cast_imports_whole(world, path):
    w = world
    await w.do(w.gm, "cast", game=path.parent.name, file=upload(path))
    await w.do(w.gm, "cast", game=path.parent.name)
    (again,) = (await w.press(w.gm, "export")).files.values()
    assert again.decode().splitlines() == path.read_text(encoding="utf-8").splitlines()


@pytest.mark.parametrize(
    "path", sorted(RELEASED.glob("*-exports/*/cast.zip")), ids=lambda path: str(path.relative_to(RELEASED))
)
async def test_a_released_cast_keeps_its_pictures(world, path):
    w = world
    await w.do(w.gm, "cast", game=path.parent.name, file=upload(path))
    await w.do(w.gm, "cast", game=path.parent.name)
    with ZipFile(path) as archive:
        assert set((await w.press(w.gm, "export")).files) == set(archive.namelist())
