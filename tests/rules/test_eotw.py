"""The rules of The End of the World, as tables of scripted dice and as properties."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.errors import Refusal
from bot.rules.eotw import editing, fights, growth, pools, stress, traumas
from bot.rules.eotw.pools import Attempt, Pool, Roll
from bot.rules.eotw.sheet import Feature, Gear, HouseRules, Npc, Sheet, Trauma, excesses
from tests.support.dice import ScriptedDice

ANN = Sheet("Ann", (3, 2, 4, 3, 2, 2))
SCAR = Trauma("scar", "physical", 2)


def roll(value, positive, negative=""):
    return Roll(Pool(value, (), ()), tuple(map(int, positive)), tuple(map(int, negative)))


def stressed(amount, **changes):
    return replace(ANN.with_stress("physical", amount), **changes)


@pytest.mark.parametrize(
    ("value", "positive", "negative", "successes", "stress_left"),
    [
        (3, "226", "266", 1, 1),
        (3, "3", "", 1, 0),
        (3, "4", "", 0, 0),
        (3, "1456", "46", 1, 0),
        (3, "4456", "123", 0, 3),
        (5, "123356", "34", 4, 1),
        (2, "11", "111", 0, 1),
    ],
)
def test_dice_cancel_one_for_one(value, positive, negative, successes, stress_left):
    rolled = roll(value, positive, negative)
    assert (rolled.successes, rolled.stress) == (successes, stress_left)


@pytest.mark.parametrize(
    ("attempt", "base", "sizes"),
    [
        (Attempt(), "characteristic", (4, 0)),
        (Attempt(), "one", (1, 0)),
        (Attempt(difficulty=2, push=True), "characteristic", (5, 3)),
        (Attempt(plus=2, minus=1, helpers=2), "one", (5, 1)),
        (
            Attempt(using=(Feature("a", "mental", "positive"), Feature("b", "social", "negative"))),
            "one",
            (2, 1),
        ),
        (Attempt(using=(Gear("a", 2), Gear("b", -3), Gear("c", 0, 2))), "one", (3, 3)),
        (Attempt(using=(replace(SCAR, severity=3),)), "one", (1, 1)),
    ],
)
def test_pools(attempt, base, sizes):
    assert pools.pool_for(3, attempt, base).sizes == sizes


def test_positive_dice_are_thrown_first():
    with ScriptedDice("1234 56") as d6:
        rolled = pools.roll(pools.pool_for(3, Attempt(difficulty=2)), d6)
    assert (rolled.positive, rolled.negative) == ((1, 2, 3, 4), (5, 6))


def test_a_pool_never_holds_a_private_traumas_text():
    assert "scar" not in repr(pools.pool_for(3, Attempt(using=(replace(SCAR, private=True),))))


@pytest.mark.parametrize(
    ("change", "new", "positive", "negative"),
    [
        ((2, 1, 0), "6", (1, 2, 6), (3, 4)),
        ((1, -1, 0), "", (1,), (3,)),
        ((3, 1, 1), "655", (1, 2, 6), (3, 4, 5, 5)),
    ],
)
def test_a_correction_keeps_the_old_dice(change, new, positive, negative):
    with ScriptedDice(new) as d6:
        again = pools.corrected(Roll(pools.pool_for(1, Attempt(difficulty=2)), (1, 2), (3, 4)), *change, d6)
    assert (again.positive, again.negative) == (positive, negative)


@pytest.mark.parametrize(
    ("before", "amount", "after"),
    [(7, 3, 8), (2, 4, 6), (3, 1, 3), (5, 2, 6), (6, 2, 6), (0, 22, 9), (8, 0, 8)],
)
def test_resistance_is_taken_once_from_the_whole_hit(before, amount, after):
    assert stress.take_stress(stressed(before), "physical", amount)[0].stress("physical") == after


@pytest.mark.parametrize(
    ("category", "armored", "taken"), [("physical", True, 2), ("physical", False, 4), ("mental", True, 5)]
)
def test_the_best_armor_counts_against_physical_attacks(category, armored, taken):
    sheet = stressed(3, equipment=(Gear("a", armor=1), Gear("b", armor=2)))
    assert stress.take_stress(sheet, category, 5, armored=armored)[1].taken == taken


@pytest.mark.parametrize(
    ("sheet", "status"),
    [
        (ANN, "clinging"),
        (replace(ANN, traumas=(SCAR,) * 2), "clinging"),
        (replace(ANN, traumas=(SCAR,) * 3), "dead"),
        (replace(ANN, traumas=(replace(SCAR, category="mental"),) * 3), "clinging"),
        (replace(ANN, npc=Npc(limit=3)), "out"),
    ],
)
def test_a_full_track(sheet, status):
    assert stress.take_stress(sheet, "physical", 9)[0].status == status


def test_clinging_to_life():
    full = stressed(9, status="clinging")
    assert stress.cling(full, success=False).status == "dead"
    assert stress.cling(full, success=True) == stressed(3, status="out", traumas=(Trauma("", "physical", 3),))
    assert stress.cling(full.with_stress("mental", 9), success=True).status == "clinging"
    assert stress.lower_stress(full, "physical", 1) == stressed(8)


@pytest.mark.parametrize(
    ("steps", "status"),
    [
        ("physical pass", "out"),
        ("physical end pass", "active"),
        ("physical end lower-physical physical pass", "out"),
        ("physical mental pass lower-mental", "out"),
        ("physical pass mental lower-mental", "out"),
        ("physical pass mental end lower-mental", "active"),
        ("physical mental pass end pass", "active"),
        ("physical mental end pass pass", "active"),
        ("physical end mental pass pass", "out"),
        ("mental end physical pass pass", "out"),
        ("physical end mental pass lower-mental", "active"),
    ],
)
def test_who_is_out_and_who_comes_back(steps, status):
    sheet = ANN
    for step in steps.split():
        if step == "pass":
            sheet = stress.cling(sheet, success=True)
        elif step == "end":
            sheet = stress.end_encounter(sheet)
        else:
            sheet = stress.set_stress(sheet, step.removeprefix("lower-"), 8 if "lower" in step else 9)
    assert sheet.status == status


def test_an_npc_whom_the_gm_put_out_stays_out_when_its_track_is_lowered():
    dropped = stressed(3, status="out", npc=Npc(limit=3))
    assert stress.lower_stress(dropped, "physical", 1).can_act
    assert not stress.lower_stress(stress.set_status(dropped, out=True), "physical", 1).can_act


def test_the_end_of_an_encounter_returns_characters_but_no_dropped_npc():
    assert stress.end_encounter(stressed(3, status="out")).status == "active"
    assert stress.end_encounter(stressed(3, status="out", npc=Npc(limit=3))).status == "out"
    assert stress.end_encounter(stressed(9, status="dead")).status == "dead"


@pytest.mark.parametrize(("amount", "severity"), [(1, 1), (3, 1), (4, 2), (6, 2), (7, 3), (8, 3)])
def test_stress_converts_whole(amount, severity):
    assert traumas.convert(stressed(amount), "physical") == replace(
        ANN, traumas=(Trauma("", "physical", severity),)
    )


@pytest.mark.parametrize("sheet", [ANN, stressed(2, traumas=(SCAR,) * 3), stressed(9, status="clinging")])
def test_conversion_is_refused(sheet):
    with pytest.raises(Refusal):
        traumas.convert(sheet, "physical")


def test_each_clock_starts_when_the_last_ran_out():
    sheet = traumas.treat(replace(ANN, traumas=(replace(SCAR, severity=3),)), 0, today=10)
    history = []
    for success in (False, True, True, False, True):
        history.append((sheet.traumas[0].severity, sheet.traumas[0].treatment.due))
        assert traumas.due(sheet, history[-1][1]) == [0]
        assert traumas.due(sheet, history[-1][1] - 1) == []
        sheet = traumas.recover(sheet, 0, success=success)
    assert history == [(3, 40), (3, 70), (2, 77), (1, 78), (1, 79)]
    assert sheet.traumas == ()


@pytest.mark.parametrize(("faces", "after"), [("456", 0), ("156", 3), ("116", 4)])
def test_a_weapon_adds_its_damage_only_to_a_hit(faces, after):
    assert fights.strike(ANN, "physical", roll(3, faces), damage=2)[0].stress("physical") == after


@pytest.mark.parametrize(
    ("players", "npcs", "first"),
    [
        (roll(1, "11"), roll(5, "1"), "players"),
        (roll(5, "1"), roll(1, "11"), "npcs"),
        (roll(2, "1"), roll(3, "1"), "npcs"),
        (roll(3, "6"), roll(3, "6"), "players"),
    ],
)
def test_initiative(players, npcs, first):
    assert fights.initiative(players, npcs) == first


@pytest.mark.parametrize(("outcome", "after"), [("short", 0), ("strained", 1), ("fallen", 0)])
def test_a_failed_sprint(outcome, after):
    assert fights.stumble(ANN, outcome)[0].stress("physical") == after


@pytest.mark.parametrize(
    ("ballots", "possible", "outcome"),
    [
        ([1, 1, 0], 3, 1),
        ([-1, -1, 1], 5, -1),
        ([1, 0, -1], 3, 0),
        ([1, 1, -1, -1, 0], 5, 0),
        ([1, 1], 3, 0),
        ([1, 1], 2, 1),
        ([-1], 1, -1),
        ([], 0, 0),
    ],
)
def test_the_vote(ballots, possible, outcome):
    assert growth.outcome(ballots, possible) == outcome


def test_a_direction_in_which_neither_value_can_move_is_not_offered():
    sheet = Sheet("x", (5, 1, 5, 5, 1, 1))
    assert [growth.ballot_options(sheet, c) for c in ("physical", "mental", "social")] == [
        [1, 0, -1],
        [0, -1],
        [1, 0],
    ]
    assert growth.movable(sheet, "physical", 1) == ["vitality"]


def test_a_raise_owes_a_negative_feature_and_a_drop_allows_a_positive():
    assert (growth.feature_after_vote(1), growth.feature_after_vote(-1)) == (
        ("negative", False),
        ("positive", True),
    )


@pytest.mark.parametrize(("name", "shift"), [("记性好", ("mental", 1)), ("記性", None), ("記性好啊", None)])
def test_advancement_needs_the_same_name_and_never_a_near_one(name, shift):
    sheet = replace(ANN, features=(Feature("記性好", "mental", "positive"),))
    assert growth.advancement(sheet, name, "positive") == shift


@pytest.mark.parametrize(
    ("values", "cap", "key"),
    [
        ((4, 3, 3, 2, 3, 2), 5, "eotw-points-over"),
        ((3, 3, 3, 2, 2, 2), 5, "eotw-points-under"),
        ((5, 3, 2, 2, 2, 2), 4, "eotw-over-cap"),
    ],
)
def test_creation_spends_exactly_sixteen(values, cap, key):
    with pytest.raises(Refusal, match=key):
        editing.with_new_values(ANN, values, HouseRules(cap=cap))


@pytest.mark.parametrize(
    ("values", "over"), [("222222", True), ("322222", False), ("433333", False), ("443333", True)]
)
def test_a_table_takes_what_a_vote_could_make(values, over):
    assert bool(excesses(Sheet("x", tuple(map(int, values))))) is over


faces = st.lists(st.integers(1, 6), max_size=12).map(tuple)


@given(st.integers(1, 5), faces, faces)
def test_what_the_card_strikes_out_is_what_the_rule_cancels(value, positive, negative):
    rolled = Roll(Pool(value, (), ()), positive, negative)
    left = [face for face, gone in zip(positive, pools.canceled(positive, negative), strict=True) if not gone]
    assert rolled.successes == sum(face <= value for face in left)
    assert (
        rolled.stress
        == pools.canceled(negative, positive).count(False)
        == len(negative) - len(positive) + len(left)
    )
