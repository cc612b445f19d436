"""What earlier versions of a kind did not record is filled in as they are read."""

import json

import pytest

from bot.storage.documents import KINDS


def read(kind, version, body):
    return KINDS[kind].decode(json.dumps(body), version)


@pytest.mark.parametrize(("recorded", "aimed_at"), [({}, 2), ({"aimed_at": 0}, 2), ({"aimed_at": 3}, 3)])
def test_an_attack_knows_how_many_it_was_aimed_at(recorded, aimed_at):
    attack = {"fight": 1, "attacker": {"character": 2, "trait": "Axe"}, "targets": [3, 4]}
    assert read("risus.attack", 1, attack | recorded).aimed_at == aimed_at


@pytest.mark.parametrize(("recorded", "restored"), [({}, 2), ({"restored": None}, 2), ({"restored": 0}, 0)])
def test_a_heal_knows_how_many_dice_it_restored(recorded, restored):
    roll = {"pool": {"base": 3, "face": 6, "trait": "Herbs"}, "faces": [6, 5, 6]}
    heal = {"shares": [{"character": 7, "name": "Luna", "roll": roll}], "patient": 2, "patient_name": "Ronin"}
    event = read("risus.healed", 1, heal | recorded)
    assert (event.restored, event.roller) == (restored, 7)


@pytest.mark.parametrize("trait", ["Sword", None])
def test_a_defense_of_one_trait_is_a_list_of_one(trait):
    assert read("risus.defense", 1, {"character": 2, "trait": trait}).traits == (trait,)


def test_a_roll_that_was_marked_as_no_attack_reads_without_that():
    roll = {"pool": {"base": 1}, "faces": [6]}
    check = {"shares": [{"character": 7, "name": "Luna", "roll": roll}], "marks": ["proxy", "no-attack"]}
    assert read("risus.check", 1, check).marks == ("proxy",)
