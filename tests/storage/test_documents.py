from dataclasses import dataclass

import pytest
from sqlalchemy import select

from bot.storage import documents, schema
from bot.storage.transaction import Origin

AMY = Origin(user_id=7)


@dataclass(frozen=True)
class Pet:
    name: str
    legs: int
    tame: bool = True


@pytest.fixture(autouse=True)
def _third_version_of_pets(monkeypatch):
    kind = documents.Kind(
        "pet",
        Pet,
        "strict",
        upgrades=[
            lambda first: {"name": first["called"], "pairs": first["pairs"]},
            lambda second: {"name": second["name"], "legs": second["pairs"] * 2},
        ],
    )
    monkeypatch.setitem(documents.KINDS, "pet", kind)
    monkeypatch.setitem(documents._BY_TYPE, Pet, kind)


async def store(database, version, body):
    async with database.writing() as connection:
        row = {"scope_id": AMY.user_id, "id": 2, "kind": "pet", "version": version, "body": body}
        await connection.execute(schema.documents.insert(), row)
        await connection.commit()


async def lose_a_leg(tx):
    await tx.load_scope(AMY.user_id)
    pet = tx.one(Pet)
    pet.value = Pet(pet.value.name, pet.value.legs - 1)
    await tx.save(None)
    return pet.original


@pytest.mark.parametrize(
    ("version", "body"),
    [(1, '{"called":"Rex","pairs":2}'), (2, '{"name":"Rex","pairs":2}'), (3, '{"name":"Rex","legs":4}')],
)
async def test_an_old_version_loads_and_is_saved_as_the_newest(database, version, body):
    await store(database, version, body)
    assert await database.write(AMY, lose_a_leg) == Pet("Rex", 4)
    async with database.reading() as connection:
        row = (await connection.execute(select(schema.documents))).one()
    assert (row.version, row.body) == (3, '{"name":"Rex","legs":3,"tame":true}')


async def test_a_newer_version_is_not_guessed_at(database):
    await store(database, 4, '{"name":"Rex","legs":4}')
    with pytest.raises(LookupError, match="newer release"):
        await database.write(AMY, lose_a_leg)


async def test_a_document_is_decoded_again_only_once_it_has_changed(database):
    async def look(tx):
        await tx.load_scope(AMY.user_id)
        return tx.one(Pet).value

    await store(database, 3, '{"name":"Rex","legs":4}')
    first = await database.read(AMY, look)
    assert await database.read(AMY, look) is first
    await database.write(AMY, lose_a_leg)
    assert await database.read(AMY, look) == Pet("Rex", 3)
