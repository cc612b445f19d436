import pytest


@pytest.fixture
def message_content():
    return True


async def adjust(w, actor, changes, **how):
    return await w.do(actor, "adjust", changes=changes, **how)


async def things(w, who):
    sheet = await w.sheet(who)
    return {each["name"]: each.get("uses") for each in sheet.get("items") or sheet.get("equipment") or ()}


async def test_a_line_is_one_action_one_card_and_one_undo(risus):
    w = risus
    before = [await w.traits(who) for who in ("Ronin", "Luna")]
    card = await adjust(w, w.gm, "Ronin Sword -1, run -1d6, Luna Herbs, Sums =1", rolls="2")
    for change in ("Sword 3 → 2", "Running 5 → 3", "Herbs 4 → 1", "Sums 2 → 1"):
        assert change in card.public
    await w.do(w.gm, "undo")
    assert [await w.traits(who) for who in ("Ronin", "Luna")] == before


@pytest.mark.parametrize("line", ["Ronin 全部 回滿", "all all traits max", "Ronin max", "全員 回滿"])
async def test_all_traits_are_restored(risus, line):
    w, rested = risus, await risus.traits("Ronin")
    await w.do(w.gm, "trait", who="Ronin", trait="all", change="-1")
    assert await w.traits("Ronin") == {name: dice - 1 for name, dice in rested.items()}
    await w.chat(w.gm, f".st {line}")
    assert await w.traits("Ronin") == rested


async def test_trait_takes_lists_dice_and_max_and_names_whoever_lacks_it(risus):
    w = risus
    card = await w.do(w.gm, "trait", who="all", trait="Sword, Gossip", change="-1d6", rolls="12")
    assert "No Sword for Luna" in card.public
    assert await w.traits("Ronin") == {"Sword": 2, "Running": 5, "Gossip": 2, "Haggling": 3}
    assert "Gossip 2 → 4" in await w.do(w.gm, "trait", who="Ronin", trait="Gossip", change="max")


@pytest.mark.parametrize("bad", ["Running =9", "Lnua Herbs -1", "Gossip", "Zzz -1", "Sword full +20"])
async def test_a_bad_part_changes_nothing_and_is_named(risus, bad):
    assert bad in await risus.refused(risus.gm, "adjust", changes=f"Ronin Sword -1, {bad}")


async def test_players_may_do_only_what_the_other_commands_allow(eotw):
    w = eotw
    for line in ("logic +1", "mental -1", "Ben mental +1", "all mental +1", "Ben Axe -1"):
        await w.refused(w.amy, "adjust", changes=line)
    await adjust(w, w.amy, "mental stress +3, 精神壓力+2")
    assert await w.stress("Ann") == (0, 4, 0)  # The second meets the resistance that the first gave.
    await w.refused(w.amy, "adjust", changes="mental =0")


async def test_stress_with_no_category_is_asked_about(eotw):
    await adjust(eotw, eotw.amy, "stress +2")
    await eotw.press(eotw.amy, "Social stress")
    assert await eotw.stress("Ann") == (0, 0, 2)


async def test_stress_and_characteristics(eotw):
    w = eotw
    assert "3 Physical stress" in await w.do(
        w.gm, "stress", who="all", category="physical", change="+1d6", rolls="3"
    )
    await w.chat(w.gm, "。st Ann 敏捷＝４ social+2")
    assert (await w.sheet("Ann"))["characteristics"]["dexterity"] == 4
    assert [await w.stress(who) for who in ("Ann", "Ben")] == [(3, 0, 2), (3, 0, 0)]
    await w.chat(w.gm, ".st all stress =0")
    assert [await w.stress(who) for who in ("Ann", "Ben")] == [(0, 0, 0), (0, 0, 0)]


async def test_a_name_on_no_sheet_offers_the_near_match_and_then_does_the_whole_line(risus):
    w = risus
    asked = await adjust(w, w.gm, "Luna Herbs -1, Ronin Swrod -1")
    assert not asked.public and (await w.traits("Luna"))["Herbs"] == 4
    done, _ = await w.press_twice(w.gm, "Sword")
    assert "Herbs 4 → 3" in done.public and "Sword 3 → 2" in done.public


async def test_new_items_take_one_tap_and_are_then_counted_and_shared(eotw):
    w = eotw
    await w.chat(w.amy, ".st Cans +3, Batteries +2, Crowbar (damage 2) +1")
    await w.press_refused(w.bob, "new-item")
    await w.press(w.amy, "new-item")
    await adjust(w, w.amy, "can +3, Batteries =1, stash Water +5")
    await w.press(w.amy, "new-item")
    held = await things(w, "Ann")
    assert (held["Cans"], held["Batteries"], held["Crowbar"]) == (6, 1, None)
    assert "Stash: Water ×5 → ×4" in await w.chat(w.bob, ".st 共用 Water-1")
    assert "Cans -7" in await w.refused(w.amy, "adjust", changes="mental +1, Cans -7")


async def test_typing_a_line_again_withdraws_its_question(risus):
    w = risus
    await w.chat(w.gm, ".st Ronin Swrod -1")
    card, answer = w.find(w.gm, "Sword")
    await w.chat(w.gm, ".st Ronin Sword -1")
    await w.press_id(w.gm, card, answer["custom_id"])
    assert (await w.traits("Ronin"))["Sword"] == 2


async def test_only_what_would_work_is_offered(risus):
    w = risus
    await w.do(w.gm, "risus npc", name="Chief", traits="Axe 4")
    offered = await adjust(w, w.gm, "Chief Rope +1")
    assert "New trait" in offered and "New item" not in offered
    await w.refused(w.amy, "adjust", changes="Swrod -1")
    assert "Say who" in await w.refused(w.gm, "adjust", changes="Sword -1")


async def test_gaining_never_guesses_at_a_longer_name(eotw):
    await adjust(eotw, eotw.bob, "Helm +1")
    await eotw.press(eotw.bob, "new-item")
    assert (await things(eotw, "Ben"))["Helm"] == 1


async def test_a_trait_and_an_item_of_one_name_are_asked_about(risus):
    w = risus
    await w.do(w.gm, "risus reward", name="Sword", uses=2, who="Ronin")
    await adjust(w, w.gm, "Ronin Sword -1")
    await w.press(w.gm, "the-item")
    await w.do(w.gm, "trait", who="Ronin", trait="Sword", change="-2")
    assert ((await w.traits("Ronin"))["Sword"], await things(w, "Ronin")) == (1, {"Sword": 1})


async def test_a_lasting_change_holds_at_the_table_until_its_owner_keeps_it(risus):
    w, elsewhere = risus, risus.guild.create_text_channel("elsewhere")
    assert "New trait" not in await adjust(w, w.amy, "Cook +2")
    await adjust(w, w.gm, "Ronin Sword full +1, Cook =2, Running -1")
    assert "holds at this table" in (await w.press(w.gm, "new-trait")).public
    at_home = await w.traits("Ronin", by=w.amy, at=elsewhere)
    assert at_home == {"Sword": 3, "Running": 5, "Gossip": 4, "Haggling": 3}
    await w.press_refused(w.gm, "keep")
    await w.press_twice(w.amy, "keep")
    assert await w.traits("Ronin", by=w.amy, at=elsewhere) == at_home | {"Sword": 4, "Cook": 2}
    with pytest.raises(AssertionError):
        w.find(w.amy, "keep")


async def test_an_undone_change_cannot_be_kept(risus):
    w = risus
    await w.do(w.gm, "trait", who="Ronin", trait="Sword", change="+1", full=True)
    card, keep = w.find(w.amy, "keep")
    await w.do(w.gm, "undo")
    before = await w.database()
    await w.press_id(w.amy, card, keep["custom_id"])
    assert await w.database() == before


async def test_chat_tells_nothing_of_an_npcs_sheet(risus):
    w = risus
    await w.do(w.gm, "risus npc", name="Chief", traits="Battleaxe 7, Bluster 2")
    for line in ("Battleax =9", "Batleaxe -1", "b -1", "Zzz -1", "max", "Ronin Sword -1", "Battleaxe -1d6"):
        await w.chat(w.gm, f".st Chief {line}", rolls="4" if "d6" in line else "")
    await w.chat(w.amy, ".st Chief Batleaxe -1")
    told = w.seen_by(w.cat)
    assert not any(secret in told for secret in ("Bluster", "7", "No Sword", "= 4"))
    assert (await w.traits("Chief"))["Battleaxe"] == 3


async def test_chat_does_not_repeat_a_private_trauma(eotw):
    w = eotw
    await w.do(w.amy, "trauma add", who="Ann", category="mental", severity=1, name="Nightmares", private=True)
    for line in ("Nightmares +1", "Nightmares", "Nightmares -1"):
        reply = await w.chat(w.amy, f".st {line}")
        assert "/adjust" in reply and "Nightmares" not in reply


async def test_st_is_no_answer_to_a_draft(eotw):
    w = eotw
    await w.do(w.amy, "char create", where="here")
    await w.chat(w.amy, ".st mental +1")
    assert await w.stress("Ann") == (0, 1, 0)


async def test_a_bare_command_opens_a_form(risus):
    w = risus
    await w.fill(w.gm, await w.do(w.gm, "adjust"), changes="Ronin Sword -1\nLuna Herbs -2")
    assert ((await w.traits("Ronin"))["Sword"], (await w.traits("Luna"))["Herbs"]) == (2, 2)


async def test_suggestions_complete_the_line(risus):
    w = risus

    async def after(typed, actor=w.gm):
        return list((await w.suggest(actor, "adjust", "changes", typed)).values())

    await w.do(w.gm, "risus npc", name="Chief", traits="Axe 4")
    assert await after("") == ["all", "Ronin", "Luna", "Chief", "stash"]
    assert await after("Ronin sw") == ["Ronin Sword"]
    assert await after("Ronin Sword") == ["Ronin Sword -1", "Ronin Sword +1", "Ronin Sword max"]
    assert await after("Ronin Sword -1") == ["Ronin Sword -1"]
    assert await after("Ronin Sword -1, g") == ["Ronin Sword -1, Gossip"]
    assert await after("Ronin Sword -1, Luna H") == ["Ronin Sword -1, Luna Herbs"]
    assert await after("Chief ", w.amy) == []


async def test_rations_go_ahead_without_whoever_has_run_out(eotw):
    w = eotw
    await w.do(w.gm, "eotw gear", name="Can x2", who="all")
    await adjust(w, w.amy, "Can -2")
    assert "No Can for Ann" in (await adjust(w, w.gm, "all Can -1")).public
    assert [(await things(w, who))["Can"] for who in ("Ann", "Ben")] == [0, 1]
    assert "only 0" in await w.refused(w.amy, "adjust", changes="Can -1")


async def test_dice_take_no_more_than_there_is(eotw):
    await eotw.do(eotw.amy, "eotw gear", name="Can x2")
    assert "×2 → ×0" in await adjust(eotw, eotw.amy, "Can -1d6", rolls="5")


async def test_adding_none_does_not_make_a_thing_run_out(eotw):
    assert "change nothing" in await eotw.refused(eotw.amy, "adjust", changes="Phone +0")


async def test_naming_who_lacks_a_trait_does_not_name_an_npcs(risus):
    w = risus
    await w.do(w.gm, "risus npc", name="Chief", traits="Battleaxe 7")
    reply = await adjust(w, w.gm, "Ronin, Chief batt -1")
    assert "No Battleaxe for Ronin" in reply.private
    assert "Battleaxe" not in w.seen_by(w.cat)


async def test_what_is_new_only_when_asked_about_is_not_made_twice(risus):
    w = risus
    await adjust(w, w.gm, "Ronin Rope =3")
    question, new_item = w.find(w.gm, "new-item")
    await w.do(w.amy, "risus reward", name="Rope x2")
    await w.press_id(w.gm, question, new_item["custom_id"])
    assert await things(w, "Ronin") == {"Rope": 3}


async def test_setting_a_count_does_not_free_a_barred_item(risus):
    w = risus
    await w.do(w.amy, "risus reward", name="Laser (+9)")
    await w.do(w.gm, "risus reward", name="Laser", who="Ronin", remove=True)
    assert "barred" in await w.refused(w.amy, "adjust", changes="Laser =1")


async def test_keep_is_only_for_a_change_that_still_holds(risus):
    w, elsewhere = risus, risus.guild.create_text_channel("elsewhere")
    await adjust(w, w.gm, "Ronin Sword full +1")
    card, older = w.find(w.amy, "keep")
    await adjust(w, w.gm, "Ronin Sword full +1")
    await w.press(w.amy, "keep")
    assert "changed again" in await w.press_id(w.amy, card, older["custom_id"])
    assert (await w.traits("Ronin", by=w.amy, at=elsewhere))["Sword"] == 5


async def test_a_gms_edit_can_be_kept(risus):
    w, elsewhere = risus, risus.guild.create_text_channel("elsewhere")
    form = await w.do(w.gm, "char edit", who="Ronin")
    edited = await w.fill(w.gm, form, traits="Sword 4\nRunning 5\nGossip 4\nCook 2")
    assert "holds at this table" in edited.public
    assert (await w.traits("Ronin", by=w.amy, at=elsewhere))["Sword"] == 3
    await w.press(w.amy, "keep")
    kept = await w.traits("Ronin", by=w.amy, at=elsewhere)
    assert kept == {"Sword": 4, "Running": 5, "Gossip": 4, "Cook": 2}


async def test_a_thing_that_is_known_at_the_table_is_gained_with_its_numbers(eotw):
    w = eotw
    await w.do(w.gm, "eotw gear", name="Shotgun x4 (damage 3), 3 cans of beans", who="倉庫")
    await w.chat(w.gm, ".st stash Shotgun -4, Ann Shotgun +4, Ben Axe -1, Ann +1")
    await w.chat(w.amy, ".st 公用 beans -1, me beans +1")
    await w.do(w.amy, "eotw gear", name="helmet", who="我")
    held = {each["name"]: each for each in (await w.sheet("Ann"))["equipment"]}
    assert (held["Shotgun"]["damage"], held["Axe"]["damage"], held["Helmet"]["armor"]) == (3, 2, 1)
    assert [held[name].get("uses") for name in ("Shotgun", "Axe", "beans")] == [4, None, 1]
    await w.chat(w.gm, ".st all Shotgun +2, beans +1")
    assert await things(w, "Ben") == {"Helmet": None, "beans": 1}


async def test_a_part_of_a_name_destroys_nothing_unasked(eotw):
    w = eotw
    await w.do(w.bob, "eotw gear", name="水壺")
    assert "Did you mean 水壺" in await w.refused(w.bob, "eotw gear", name="水", remove=True)
    await w.chat(w.gm, ".st Ben 水-1")
    assert "水壺" in await things(w, "Ben")
    await w.press(w.gm, "水壺")
    assert "水壺" not in await things(w, "Ben")


async def test_an_item_that_has_run_out_keeps_its_effect(risus):
    w = risus
    await w.do(w.gm, "risus reward", name="10 coins", bonus=1, who="Ronin")
    await w.chat(w.amy, ".st I pay 10 coins")
    assert await things(w, "Ronin") == {"coins": 0}
    await w.chat(w.gm, ".st Ronin Coins +5")
    [coins] = (await w.sheet("Ronin"))["items"]
    assert (coins["uses"], coins["bonus"]) == (5, 1)


async def test_choices_are_near_and_include_the_stash(eotw):
    assert "Charisma" not in await adjust(eotw, eotw.gm, "Ann cans +3")
    assert "Stash" in await eotw.refused(eotw.gm, "adjust", changes="Zzz cans +3")


async def test_a_verb_that_goes_either_way_is_asked_about_and_waits_by_name(eotw):
    w = eotw
    await w.chat(w.gm, ".st Ann and Ben take 2 mental stress")
    shown = await w.do(w.gm, "campaign show")
    assert "Change to confirm" in shown and "take 2 mental stress" in shown
    await w.press(w.gm, "mental stress +2")
    assert [await w.stress(who) for who in ("Ann", "Ben")] == [(0, 2, 0)] * 2


async def test_coins_are_given_and_spent_in_words(risus):
    w = risus
    await w.do(w.bob, "risus reward", name="金幣x5")
    await adjust(w, w.gm, "給Luna 金幣 37")
    await adjust(w, w.bob, "花3金幣")
    await w.refused(w.amy, "adjust", changes="給Luna 金幣 1")
    assert await things(w, "Luna") == {"金幣": 39}


async def test_stress_may_be_named_after_its_change(eotw):
    assert "0 → 2" in (await adjust(eotw, eotw.gm, "Ann +2 mental stress")).public


async def test_a_typed_gift_is_a_handover(risus):
    w = risus
    await w.do(w.amy, "risus reward", name="Coin x9, Water pistol x2")
    for line in ("給Luna 2 Coin", "把2個Coin給Luna", "give Luna 2 coins"):
        assert "Ronin hands Coin ×2 to Luna" in (await adjust(w, w.amy, line)).public
    await adjust(w, w.gm, "Ronin給Luna2Coin")
    for line in ("give Luna 2 coins", "give Luna 0 coins", "give Luna 1 water", "Luna gives Ronin 1 coin"):
        await w.refused(w.amy, "adjust", changes=line)
    assert [(await things(w, who))["Coin"] for who in ("Ronin", "Luna")] == [1, 8]


async def test_a_line_with_nothing_to_roll_points_to_what_would_work(risus):
    assert "/adjust" in await risus.refused(risus.amy, "roll", dice="金幣-3")
    for_gm = await risus.refused(risus.gm, "roll", dice="oops")
    assert "/undo" in for_gm and "/cast" in for_gm


async def test_a_typed_gift_is_a_handover_in_the_end_of_the_world_too(eotw):
    w = eotw
    await w.do(w.amy, "eotw gear", name="Can x9, Water pistol x2")
    for line in ("給Ben 2 Can", "把2個Can給Ben", "give Ben 2 cans"):
        assert "Ann hands Can ×2 to Ben" in (await adjust(w, w.amy, line)).public
    await adjust(w, w.gm, "Ann給Ben2Can")
    for line in ("give Ben 2 cans", "give Ben 0 cans", "give Ben 1 water", "Ben gives Ann 1 can"):
        await w.refused(w.amy, "adjust", changes=line)
    assert [(await things(w, who))["Can"] for who in ("Ann", "Ben")] == [1, 8]
    await w.do(w.gm, "undo")
    assert [(await things(w, who))["Can"] for who in ("Ann", "Ben")] == [3, 6]


@pytest.mark.parametrize(
    ("remark", "shown"),
    [
        (" for dinner", "for dinner"),
        (" # Sunday Lunch", "Sunday Lunch"),
        ("（晚餐）", "晚餐"),
        (" // tea", "tea"),
    ],
)
async def test_the_card_names_the_reason_once(eotw, remark, shown):
    w = eotw
    await w.do(w.gm, "eotw gear", name="Can x9", who="all")
    assert (await adjust(w, w.gm, f"Ann Can -1, Ben Can -2{remark}")).public.count(shown) == 1


async def test_a_reason_that_may_be_a_secret_is_left_off_the_card(eotw):
    w = eotw
    await w.do(w.gm, "cast", file=("cast.txt", b"# A\nZombie: 2"), encounter="A")
    await w.press(w.gm, "bring-in")
    assert "fire" not in (await adjust(w, w.gm, "Zombie physical stress +1 # weak to fire")).public
    await w.do(w.cat, "char import", text="Name: Cy\n324322\nMental trauma: Fear of cellars (private)")
    assert "cellars" not in (await adjust(w, w.cat, "mental stress +1 # fear of cellars")).public


@pytest.mark.parametrize("hidden", ["a bribe", "a long tale, " * 9 + "and a bribe"])
async def test_a_spoiler_in_a_reason_stays_one(eotw, hidden):
    w = eotw
    await w.do(w.amy, "eotw gear", name="Can x9")
    (card,) = (await adjust(w, w.amy, f"Can -1 # for ||{hidden}||")).messages
    assert f"for ||{hidden}||" in repr(card.components)


async def test_a_question_names_the_other_changes_that_its_answer_makes(risus):
    asked = await adjust(risus, risus.gm, "Ronin Sword -1, Runing -1")
    assert "also makes these changes: Ronin Sword -1" in asked.private
