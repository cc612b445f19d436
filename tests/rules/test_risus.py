"""The rules of 酒吧Risus, as tables of scripted dice and as properties."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.errors import Refusal
from bot.reading.numerals import Adjustment
from bot.rules.risus import checks, editing, fights, healing
from bot.rules.risus.checks import Effort, Pool, Roll
from bot.rules.risus.sheet import HouseRules, Item, Sheet, Trait, excesses
from tests.support.dice import ScriptedDice

RULES = HouseRules()


def sheet(*traits, out=False):
    """Traits as "A 3", "A 1/3" (damaged) or "A 3*" (a summon)."""
    made = []
    for trait in traits:
        name, dice = trait.rstrip("*").split()
        current, _, full = dice.partition("/")
        made.append(Trait(name, int(full or current), int(current), summon=trait.endswith("*")))
    return Sheet("Who", traits=tuple(made), out=out)


def rolled(pool, faces):
    with ScriptedDice(faces) as d6:
        return checks.roll(pool, d6)


def refusal(function, *args, **options):
    with pytest.raises(Refusal) as raised:
        function(*args, **options)
    return raised.value.phrase


@pytest.mark.parametrize(
    ("effort", "faces", "successes", "left"),
    [
        (Effort("A"), "345", 2, 3),
        (Effort("A"), "123", 0, 3),
        (Effort("A", pump=2), "12456", 3, 1),
        (Effort("A", pump=1), "1111", 0, 2),
        (Effort("A", bonus=2), "44444", 5, 3),
        (Effort("A", bonus=-2), "6", 1, 3),
        (Effort("A", items=(Item("x", "bonus", 1), Item("y", "bonus", 2))), "444111", 3, 3),
        (Effort(None), "4", 0, 3),
        (Effort(None), "5", 1, 3),
        (Effort(None, bonus=2), "456", 2, 3),
    ],
)
def test_a_check(effort, faces, successes, left):
    roll = rolled(checks.pool_for(sheet("A 3"), effort), faces)
    assert roll.successes == successes
    assert checks.pay_pump(sheet("A 3"), roll.pool).trait("A").current == left


@pytest.mark.parametrize(("difficulty", "passes"), [(None, True), (1, True), (2, True), (3, False)])
def test_a_check_passes_when_successes_reach_the_difficulty(difficulty, passes):
    assert checks.passes([rolled(Pool(3), "451")], difficulty) is passes


def test_with_no_difficulty_no_success_fails():
    assert not checks.passes([rolled(Pool(2), "33")], None)


@pytest.mark.parametrize(
    ("trait", "effort", "targets", "key", "says"),
    [
        ("A 3", Effort("A", pump=3), 1, "risus-pump-too-much", {"most": 2}),
        ("A 2/5", Effort("A", pump=2), 1, "risus-pump-too-much", {"most": 1}),
        ("A 3", Effort("A", pump=-1), 1, "risus-pump-too-much", {}),
        ("A 1", Effort("A", pump=1), 1, "risus-pump-impossible", {}),
        ("A 3", Effort(None, pump=1), 1, "risus-pump-needs-trait", {}),
        ("A 0/3", Effort("A", bonus=2), 1, "risus-trait-empty", {}),
        ("A 3", Effort("A", bonus=-4), 1, "risus-pool-empty", {"short": 2}),
        ("A 3", Effort("A"), 4, "risus-too-many-targets", {"most": 3}),
        ("A 3", Effort("A", bonus=28), 1, "too-many", {"limit": 30}),
        ("A 3", Effort("A", items=(Item("coin", "reroll"),)), 1, "risus-item-is-reroll", {}),
    ],
)
def test_a_pool_is_refused(trait, effort, targets, key, says):
    phrase = refusal(checks.pool_for, sheet(trait), effort, targets=targets)
    assert phrase.key == key
    assert says.items() <= phrase.args.items()


def test_each_extra_target_costs_a_die_that_is_not_paid_for():
    pool = checks.pool_for(sheet("A 4"), Effort("A", pump=1), targets=3)
    assert pool.size == 3
    assert checks.pay_pump(sheet("A 4"), pool) == sheet("A 3/4")


@pytest.mark.parametrize(
    ("trait", "helpers", "faces", "total"),
    [("A", 5, "446", 4), ("A", 4, "446", 6), (None, 4, "4", 3), (None, 4, "5", 4)],
)
def test_a_team_adds_up(trait, helpers, faces, total):
    helper = checks.helper_pool(sheet("A 3"), Effort(trait), HouseRules(helpers=helpers))
    rolls = [rolled(Pool(5), "23456"), rolled(helper, faces)]
    assert checks.passes(rolls, total)
    assert not checks.passes(rolls, total + 1)


@pytest.mark.parametrize(
    ("before", "effort", "attack", "defense", "out_when", "after"),
    [
        (sheet("A 3"), Effort("A"), "6666", "111", "any", sheet("A 2/3")),
        (sheet("A 3"), Effort("A"), "44", "441", "any", sheet("A 3")),
        (sheet("A 3"), Effort("A"), "1", "111", "any", sheet("A 3")),
        (sheet("A 2"), Effort("A", pump=1), "66", "611", "any", sheet("A 0/2", out=True)),
        (sheet("A 3"), Effort("A", pump=1), "6", "6611", "any", sheet("A 2/3")),
        (sheet("A 1", "S 5*"), Effort("A"), "6", "1", "any", sheet("A 0/1", "S 3/5*", out=True)),
        (sheet("A 1", "S 1*"), Effort("A"), "6", "1", "any", sheet("A 0/1", "S 0/1*", out=True)),
        (sheet("A 1", "S 1*"), Effort("S"), "6", "1", "any", sheet("A 1", "S 0/1*")),
        (sheet("A 1", "B 1"), Effort("A"), "6", "1", "all", sheet("A 0/1", "B 1")),
        (
            sheet("A 1", "B 0/1", "S 3*"),
            Effort("A"),
            "6",
            "1",
            "all",
            sheet("A 0/1", "B 0/1", "S 1/3*", out=True),
        ),
        (sheet("A 2", "B 0/2"), Effort("A"), "6", "11", "any", sheet("A 1/2", "B 0/2")),
        (sheet("A 2", "B 0/2"), Effort(None), "6", "4", "any", sheet("A 1/2", "B 0/2")),
        (sheet("A 0/2"), Effort(None), "6", "4", "any", sheet("A 0/2", out=True)),
    ],
)
def test_a_defense(before, effort, attack, defense, out_when, after):
    rolls = rolled(Pool(len(attack)), attack), rolled(checks.pool_for(before, effort), defense)
    result = fights.defend(before, *rolls, HouseRules(out=out_when))
    assert (result.after, result.must_choose) == (after, False)


def test_a_defender_with_no_trait_picks_what_is_hit():
    two = sheet("A 2", "B 2")
    result = fights.defend(two, rolled(Pool(1), "4"), rolled(checks.pool_for(two, Effort()), "4"), RULES)
    assert (result.after, result.must_choose) == (two, True)


def test_a_summon_loses_its_dice_once_for_each_exit():
    left = fights.leave_fight(sheet("S 5*", "A 2"))
    assert left == fights.leave_fight(left) == sheet("S 3/5*", "A 2", out=True)
    assert fights.leave_fight(fights.come_back(left)) == sheet("S 1/5*", "A 2", out=True)


@pytest.mark.parametrize(
    ("change", "options", "after"),
    [
        (Adjustment(-5), {"fighting": False}, sheet("A 0/4")),
        (Adjustment(-2), {"fighting": True}, sheet("A 0/4", out=True)),
        (Adjustment(9), {"fighting": True}, sheet("A 4")),
        (Adjustment(3, absolute=True), {"fighting": False}, sheet("A 3/4")),
        (Adjustment(1), {"fighting": False, "full": True}, sheet("A 3/5")),
    ],
)
def test_a_gm_adjusts_a_trait(change, options, after):
    assert fights.adjust(sheet("A 2/4"), "A", change, RULES, **options) == after


def test_only_sixes_heal():
    assert rolled(checks.healing_pool(sheet("A 4"), Effort("A")), "6552").successes == 1


@pytest.mark.parametrize(
    ("before", "dice", "after"),
    [
        (sheet("A 1/3", "B 2"), 1, sheet("A 2/3", "B 2")),
        (sheet("A 1/3", "B 2"), 5, sheet("A 3", "B 2")),
        (sheet("A 1/3", "B 1/2"), 3, sheet("A 3", "B 2")),
        (sheet("A 1/3", "B 1/2"), 0, sheet("A 1/3", "B 1/2")),
    ],
)
def test_healing_with_no_real_choice_is_automatic(before, dice, after):
    assert healing.heal(before, dice) == (after, None)


def test_a_patient_spreads_the_dice_and_cannot_win_back_a_later_pump():
    patient, mending = healing.heal(sheet("A 1/3", "B 1/2", "C 4"), 2)
    patient = patient.shifted("C", -2)
    assert list(mending.open_traits(patient)) == ["A", "B"]
    assert healing.mend(patient, mending, "B") == (sheet("A 2/3", "B 2", "C 2/4"), None)


@pytest.mark.parametrize(("hours", "dice"), [(1, [1, 2]), (3, [3, 2]), (7, [7, 2]), (8, [12, 2])])
def test_rest(hours, dice):
    rested = healing.rest(sheet("A 0/12", "B 1/2", out=True), hours)
    assert ([trait.current for trait in rested.traits], rested.out) == (dice, False)


@pytest.mark.parametrize(
    ("traits", "rules", "keys"),
    [
        (("A 5", "B 5", "C 4", "D 1"), RULES, []),
        (("A 5", "B 5", "C 4", "D 2"), RULES, ["risus-over-dice"]),
        (("A 6",), RULES, ["risus-over-cap"]),
        (("A 1", "B 1", "C 1", "D 1", "E 1"), RULES, ["risus-over-traits"]),
        (
            ("A 5", "B 4", "C 1", "D 1"),
            HouseRules(10, 3, 4),
            ["risus-over-cap", "risus-over-traits", "risus-over-dice"],
        ),
    ],
)
def test_creation_limits(traits, rules, keys):
    assert [excess.key for excess in excesses(sheet(*traits), rules)] == keys


@pytest.mark.parametrize(("by", "new", "faces"), [(2, "56", (1, 2, 3, 5, 6)), (-1, "", (1, 2))])
def test_a_correction_keeps_the_old_dice(by, new, faces):
    with ScriptedDice(new) as d6:
        assert checks.corrected(Roll(Pool(3), (1, 2, 3)), by, d6).faces == faces


def test_an_edit_keeps_damage_through_a_rename_and_a_reorder():
    before = sheet("A 1/3", "B 5")
    after = editing.with_traits(before, sheet("B 5", "Z 3").traits)
    assert after == sheet("B 5", "Z 1/3")
    assert editing.only_words_differ(before, after)
    assert not editing.only_words_differ(before, editing.with_traits(before, sheet("A 5", "B 3").traits))


def test_a_gms_change_to_a_copy_does_not_reach_the_original_with_its_owners_edit():
    copy = sheet("A 2/9", "B 5")
    edited = replace(editing.with_traits(copy, sheet("Z 9", "B 5").traits), description="new")
    assert editing.carry_edit(sheet("A 3", "B 5"), copy, edited) == replace(
        sheet("Z 3", "B 5"), description="new"
    )


faces = st.integers(1, 6)


@given(st.integers(1, 15), st.integers(0, 15), st.data())
def test_a_pump_never_empties_a_trait_and_a_hit_takes_one_die(dice, pump, data):
    before = sheet(f"A {dice}")
    if pump >= dice:
        assert refusal(checks.pool_for, before, Effort("A", pump))
        return
    defense = checks.roll(checks.pool_for(before, Effort("A", pump)), lambda: data.draw(faces))
    attack = checks.roll(Pool(5), lambda: data.draw(faces))
    result = fights.defend(before, attack, defense, RULES)
    assert result.paid.trait("A").current == dice - pump >= 1
    assert result.after.trait("A").current == dice - pump - (attack.successes > defense.successes)


@given(st.lists(st.integers(0, 5), min_size=1, max_size=4), st.integers(0, 12), st.data())
def test_healing_restores_the_dice_rolled_or_all_that_are_missing(currents, dice, data):
    patient, mending = healing.heal(sheet(*(f"T{i} {current}/5" for i, current in enumerate(currents))), dice)
    while mending:
        patient, mending = healing.mend(
            patient, mending, data.draw(st.sampled_from(list(mending.open_traits(patient))))
        )
    assert sum(trait.current for trait in patient.traits) == min(sum(currents) + dice, 5 * len(currents))
