## The game

choice-risus = 酒吧Risus
risus-commands = `/risus roll`, `/pump` or `/team`
choice-bonus = Adds dice
choice-reroll = Reroll
choice-other = The GM's call
choice-any = any trait is at 0
choice-all = every trait is at 0
button-defend = Defend
button-defend-for-me = Defend for me
button-heal = Heal
button-withdraw = Withdraw
button-reroll = Reroll
button-team-up = Team up
button-leave-team = Leave team
button-choose = Choose
what-traits = Traits
what-trait-dice = A trait's dice
what-creation-dice = Dice at creation
what-helper-face = The face on which helpers succeed
what-pump = A pump
what-hours = Hours
what-items = Items
what-item-bonus = An item's bonus
what-uses = Uses

## Sheets

risus-trait-line = **{ $trait }** { $current }/{ $dice }
risus-summon = summon
risus-out = out
risus-default-line = Default defense: { $trait }
risus-best-trait = their best trait
risus-heading-items = **Reward items**
risus-bonus-dice = +{ dice }
risus-uses =
    { $uses ->
        [one] 1 use
       *[other] { $uses } uses
    }
risus-unlimited = no limit
risus-barred = barred at this table
risus-granted-by = From { $gm }, GM of { $campaign }
risus-field-traits = Traits, one to a line
section-sheet = The sheet
form-description = Description:{" "}
form-summon = summon
form-traits = Traits:
form-rewards = Reward items:
form-reroll = reroll
form-other = other
form-uses = uses
form-refills-once = once per game
# The number of uses goes in place of the #.
form-refills = # per game
form-source = source:{" "}
ask-description = How would you describe them?
guide-description = A line or two: who they are, and what brings them to the tavern. Or type `skip`.
example-description = An apprentice summoner, just passing through
ask-traits = What are their traits?
guide-traits = A trait is something they are or can do: a job, a knack, a field they know. Spread { $dice } dice over up to { $traits } traits, at most { $cap } in one. You can give just the names, and tap the dice.
example-traits = Retired Viking 5, Bad Poet 4, Cook 3, Gossip 3
marks-traits = Mark any summons
risus-dice-spent = { $total } of { $limit } dice spent, { $left } left.
risus-under-dice = This spends { $total } of the { $limit } dice allowed.
risus-over-dice = That is { $total } dice, { $over } over the limit of { $limit }.
risus-over-traits = That is { $count } traits, and the limit here is { $limit }.
risus-over-cap = { $trait } has { $dice } dice, and the limit here is { $limit }.
risus-no-traits = I found no traits. Write each with its dice, in brackets: `[Retired Viking 4] [Bad Poet 2]`.
risus-trait-dice = { $trait } has { $dice } dice, and a trait has from 1 to { $limit }.
risus-trait-needs-a-die = { $trait } needs at least 1 die.
risus-trait-twice = { $trait } is on the sheet twice.
risus-read-trait = I could not read “{ $text }” as a trait. Write its name, then its dice, then any note: `[Mechanic 3] fixes anything`.
risus-read-no-name = I found no name: “{ $text }” reads as traits. Start the sheet with a line such as `Name: Luna`.
risus-read-kept = 📝 Kept in the description: “{ $text }”
risus-read-kept-in-note = 📝 Kept as a note on { $trait }: “{ $text }”
risus-read-left-out = 📝 Left out, as it stands above the name: “{ $text }”
risus-read-ask-trait = Is “{ $text }” part of the description? If it is a trait, I cannot tell its dice: write it as `[Mechanic 3] fixes anything`.
risus-read-ask-name = Is “{ $name }” the whole name? The sheet came as one line, so nothing shows where the name ends. A line of its own would.
risus-read-more-notes = 📝 And { $count } more like these.
risus-read-digits = In “{ $text }”, which digits are the dice? Put a space before a whole number of dice: `Agent 007 4`.
risus-read-one-or-two = Is “{ $text }” one trait or several? Separate several with commas, or put one in brackets: `[Level 5 Wizard 3]`.

## Changes. History stores these keys with their arguments, so neither may be renamed or removed.

risus-full-dice = { $trait }, full dice
risus-uses-of = { $item }, uses
risus-change-out = **out of the fight**
risus-change-knocked-out = **out of the fight**
risus-change-back = no longer out
risus-change-summon = { $trait } is a summon
risus-change-not-summon = { $trait } is not a summon
risus-change-note = { $trait }'s note reworded
caused-by-pump = { $change } (pump)
caused-by-hit = { $change } (hit)
caused-by-heal = { $change } (healed)
caused-by-fight-end = { $change } (the fight is over)
caused-by-last-use = { $change } (its last use)
risus-deed-recovers = 💚 **{ $who }** gets dice back.
risus-deed-takes-hit = 💥 **{ $who }** takes the hit.
risus-deed-leads = **{ $who }** leads a team.
risus-deed-leaves-team = **{ $who }** leaves the team.
risus-deed-team-canceled = **{ $who }**'s team is called off.
risus-deed-defends = **{ $who }** chooses a defense.
risus-deed-attack-canceled = **{ $who }**'s attack is called off.
risus-deed-default = **{ $who }** now defends with { $trait }, without being asked.
risus-deed-default-cleared = **{ $who }** will be asked for each defense again.
risus-deed-withdraws = **{ $who }** withdraws.
risus-deed-placed = **{ $who }** assigns a die.
risus-deed-rest =
    💤 **{ $who }**: { $hours ->
        [one] an hour
       *[other] { $hours } hours
    } of rest.
risus-deed-granted = 🎁 A reward for **{ $who }**: { $summary }
risus-deed-recorded = 🎁 **{ $who }** has a self-recorded item: { $summary }
risus-deed-another-item = **{ $who }** already has one of that name, so this one is { $item }.
risus-deed-dropped = **{ $who }** drops { $item }.
button-reward = Reward
button-name-the-item = Name the item
risus-reward-title = 🎁 Reward
risus-reward-who = Who gets it?
risus-reward-for = One each for **{ $who }**.
risus-reward-nobody = Tick at least one character.
risus-reward-name = The item's name
risus-reward-effect = Effect
risus-reward-effect-hint = +1, +2 or reroll. Leave it empty for the GM's call
risus-reward-uses-hint = No limit if left empty
risus-reward-unread = “{ $typed }” is no effect or count of uses. An effect is `+1`, `+2` or `reroll`, and uses are a number such as `3`. Anything else goes in the note.
risus-deed-barred = **{ $who }**'s { $item } is barred at this table.
risus-deed-allowed = **{ $who }**'s { $item } is allowed again.
risus-rules-creation = Creation: { $dice } dice, up to { $traits } traits, at most { $cap } in one
risus-rules-helpers = Helpers succeed on { $face }+
risus-rules-out = Out of a fight when { $when }

## Rolls

risus-no-trait = No trait
risus-meets = meets difficulty { $difficulty }
risus-counts = { $face }+ succeeds
risus-counts-six = only { $face } succeeds
risus-part-pump = pump
risus-part-bonus = bonus
risus-part-targets = extra targets
risus-request = 🎲 Make a check · difficulty { $difficulty }
risus-teamwork = 🤝 Teamwork
risus-team-of = Teamwork by { $who }
risus-team-chance = { $chance } at difficulty { $difficulty }
risus-team-help = Press **Help** to join. { $who } or a GM presses **Roll**.
risus-team-complete = No other player is left to help. { $who } or a GM presses **Roll**.
risus-another-team = **{ $leader }** has a team open too. To join that one instead, **Cancel** the new one and press **Help** on the first.
risus-team-stuck = What **{ $who }** chose no longer works. They can press **Help** to choose again.
risus-leader = leader
risus-helper = helper
risus-hit = 💥 { $who } hits { $target } ({ $attack } to { $defense })
risus-defended = 🛡️ { $target } blocks { $who } ({ $defense } to { $attack })
risus-tied = 🛡️ { $target } blocks { $who } on a tie ({ $defense } to { $attack })
risus-hits-several = 💥 { $who } hits { $targets }
risus-hits-nobody = 🛡️ Everyone blocks { $who }
risus-group-attacks = { $who } attack { $targets }
risus-group-hits = 💥 { $who }: { $hits } of { $attacks } attacks hit
risus-group-stopped = Not rolled, since their target was already out: { $count }
risus-group-waits = ⚔️ { $who } attack { $targets }
risus-correct-each-hint = One number for all of their rolls: +1 or -1
risus-was-hit = 💥 **{ $who }**
risus-blocked = 🛡️ **{ $who }**
risus-attacks = ⚔️ { $who } attacks { $targets }
risus-led-by = { $who } leads
risus-item-for-gm = { $item } (the GM's call)
risus-reroll-used = { $item } bought a reroll
risus-nothing-to-restore = 💚 { $who } tends { $patient }, who has no dice to get back
risus-heal-failed = ❌ { $who } fails to heal { $patient }
risus-attack-ready = Every defense is chosen. Press **Roll**.
risus-waits-for-roll = ⏳ An attack by { $who } is waiting for **Roll**
risus-defend-your-own = That is someone else's defense. **{ $who }** has still to defend against { $attacker }.
risus-attack-stuck = { $who } can no longer make this attack. **Cancel** it, and attack again.
risus-attack-void = That attack is off: its fight has ended, or its attacker or targets are gone.
risus-heals = { $who } → heals **{ $patient }**
risus-restores = 💚 { $who } heals { $patient }: { dice } back
risus-place-healing = { $who }: where do the healed dice go? { $dice } left
risus-place-hit = { $who }: which trait loses the die?
risus-place-hits = { $who } took { $dice } hits: which trait loses the next die?
risus-which-reroll = Reroll with which item?
risus-correct-dice = Dice to add or drop: { $who }
risus-correct-others-hint = One number for each, in order: +1 0 -1
risus-correct-count = The last box takes one number for each of them: { $count } in all.

## The picker

risus-purpose-check = Check
risus-purpose-lead = Lead a team
risus-purpose-help = Help
risus-purpose-attack = Attack
risus-purpose-defend = Defend
risus-purpose-heal = Heal
risus-pick-pump = Pump first?
risus-pick-items = Use an item?
risus-pick-difficulty = Set a difficulty?
risus-no-difficulty = No difficulty
risus-tap-a-trait = Tap a trait
risus-defends-against = { $who } defends against { $attacker }
risus-defends-unasked = **{ $who }** now defends with their best trait, without being asked. `/risus defense` changes or clears that.
risus-tends = { $who } heals { $targets }
risus-pump-leaves = Whichever you tap pays the pump: { $traits }
risus-one-more-hit = ⚠️ One more hit on { $traits } puts you out.
risus-several-hits = ⚠️ { $attacks } attacks are coming: enough to put you out on { $traits }.
risus-pump-by =
    { $dice ->
        [0] No pump
       *[other] Pump { $dice }
    }
risus-chance-at = chances are for difficulty { $difficulty }
risus-chance-against = chances are against their { dice }
risus-chance-of-one = chances are of at least one success

## Questions about a typed line

risus-line-attacks-whom = Attack whom?
risus-line-heals-whom = Heal whom?
risus-line-helps-whom = Join whose team?
risus-line-which-trait = With which trait?
risus-line-no-attack-waits = No attack is waiting for **{ $who }**.
risus-line-no-team = No team is open for **{ $who }** to join. `/team` opens one.
risus-line-not-secret = An attack, a defense and a team are rolled in the open. Which did you mean?
risus-line-no-difficulty = Only a check has a difficulty. Which did you mean?

## Refusals

risus-trait-gone = **{ $who }** no longer has { $trait }.
risus-trait-unknown = { $reason } If no trait fits, type `none`.
risus-trait-empty = **{ $who }**'s { $trait } is at 0, and cannot be rolled. Use another trait, or none.
risus-above-full = { $trait } has { $dice } full dice. To raise that, write `full +1` after it in a line, or add `full:True` to `/trait`.
risus-pump-needs-trait = A roll with no trait cannot be pumped.
risus-pump-impossible = { $trait } has only 1 die, so it cannot be pumped.
risus-pump-too-much = { $trait } has { $dice } dice, so you can pump { $most } at most.
risus-pool-empty = That leaves a pool of { $size }, and a roll needs at least 1 die. Add { $short } or more.
risus-too-many-targets = Each extra target costs a die, which leaves none. Attack { $most } at most, or pump.
risus-dice-stand-alone = `dice` rolls without a sheet, so it does not go with `trait`, `pump` or `item`.
risus-heal-needs-trait = Healing takes a trait with dice left in it.
risus-is-out = **{ $who }** is out of the fight, until it ends, they rest, or a GM brings them back with `/char status`.
risus-not-in = You have no character still in this fight.
risus-withdraw-confirm = Withdraw **{ $who }**? They stay out until the fight ends, they rest, or a GM brings them back with `/char status`.
risus-withdraw-ends-attack = Their part in an attack that is still waiting ends too.
risus-end-confirm = An attack by **{ $who }** is still waiting. End the fight, and drop it?
risus-leader-only = Only the leader, **{ $who }**, or a GM can do that.
risus-answers-once = Each character answers a request once, and this one has already rolled or been skipped.
risus-helps-instead = **{ $leader }** already leads the team for this request, so **{ $who }** helps. **Leave team** takes that back.
risus-not-in-team = No character of yours is in this team.
risus-last-in-team = **{ $who }** is the only one in the team. **Cancel** calls it off.
risus-request-has-team = That request has another team by now. **Cancel** that one first.
risus-no-default = **{ $who }** has no default defense. Give a `trait` to set one.
risus-item-gone = That item has been used up or dropped, perhaps at another table.
risus-item-spent = { $item } has no uses left. It may have been used at another table.
risus-item-barred = { $item } is barred at this table.
risus-item-is-reroll = { $item } is used after the roll: press **Reroll** on its card.
risus-bonus-needs-effect = { $item } has a bonus, so its effect must be “bonus”.
risus-npc-no-items = NPCs carry no reward items. Give their rolls a `bonus` instead.
risus-no-reroll = You have no reroll item left that can be used on this roll.
risus-reroll-late = It is too late to reroll, because of what came after: { $action }

## Hints for the GM

risus-hint-difficulty = 💡 Difficulty 4 or more is hard even with 5 dice. 1 is usual, 2 tests a professional, and 3 is heroic.
risus-hint-enemy-dice = 💡 An enemy trait above 6 dice is very hard to beat. For a boss that lasts, add a few defensive traits of 2–3 dice instead.
risus-hint-boss = 💡 A boss makes a better fight with several defensive traits of 2–3 dice.
risus-hint-npc-pump = 💡 An NPC's pump is best saved for a dramatic moment.
risus-hint-helpers = 💡 Teams now succeed far more often: each die is worth half a success. Take care that higher difficulties do not force everyone to team up.

## Odds

risus-odds-check = Difficulty { $difficulty }: { $chance }
risus-odds-hit = To hit against { dice }: { $chance }
risus-odds-pump = Pump { $dice }: **{ $chance }** (+{ $gain })
risus-odds-by-difficulty = Chart: the chance at each difficulty
risus-odds-by-pump = Chart: the chance to hit with each pump
risus-odds-how-many = The odds for how many dice?
risus-odds-either = An opposed roll has no difficulty. Give `difficulty` or `against`, not both.

## Help. Tests run every example.

help-risus =
    ⚖️ marks this bot's rulings, where the players' text is silent.
    {""}**Check** `/risus roll dice:4 difficulty:2`
    Roll a trait's dice and count each 4, 5 or 6. Match the difficulty to pass. With no fitting trait, roll 1 die and count only 5 or 6.
    {""}**Pump** `/pump extra:1`
    Borrow dice for one roll; the trait then loses as many, and must keep 1. ⚖️ Declare it first, and pay even on a failure.
    {""}**Team** `/team difficulty:3`
    The leader counts 4+, helpers 5+, and the successes add up.
    {""}**Attack** `/risus attack`
    Both sides pick a trait. More successes hits, and takes 1 die from the defending trait; a tie defends. Each extra target costs 1 die. ⚖️ A trait at 0 puts you out of the fight.
    {""}**Summons**
    A summon at 0 does not put you out, but it loses 2 dice when you leave a fight. ⚖️ You mark which traits are summons.
    {""}**Heal** `/risus heal`
    Each 6 restores a die. ⚖️ The patient picks where.
    {""}**Rest** `/risus rest hours:1`
    An hour restores 1 die to every trait, and eight restore all. ⚖️ Each full hour counts.
    {""}**Items** `/risus reward name:Charm bonus:1`
    They add dice or buy a reroll, at any table. ⚖️ A reroll reverses the first result.

## The practice table

demo-risus-ideas = Try `/pump`, `/risus attack` or `/help`.
demo-risus-sheet-1 =
    Name: Ronin
    Description: A masterless blade who works for drinks
    Swordplay 5, Rooftop Running 4, Tavern Gossip 3, Haggling 3
demo-risus-sheet-2 =
    Name: Luna
    Description: An apprentice summoner, just passing through
    Imp Calling 5 (summon), Healing Prayer 4, Herbs 4, Sums 2
demo-risus-sheet-3 =
    Name: Bjorn
    Description: Tired of the sea
    Retired Viking 5, Cook 4, Shield Wall 4, Bad Poet 2
demo-risus-npc = Bandit
demo-risus-npc-traits = Rusty Axe 3
demo-risus-encounter =
    # The toll bridge
    > The two bandits work for the chief. They all run if she falls.
    Chief: Big Hammer 4, Bluster 3
    > She cannot swim.
    Archer ×2: Short Bow 2
demo-risus-scene =
    # The ferryman's hut
    > He talks once someone buys him a drink.
    Old Ferryman
    Stowaway: Quick Fingers 3
    ! Stained map: Past the river, a red cross. Someone has written “barrel” beside it.
    ? Sea chest: Brass key, Candle ×3, Dried fish ×2, nothing
demo-risus-session = The Missing Barrel
# Each line starts with its speaker: 0 is the GM, and 1 to 3 are the players.
demo-risus-chat =
    0: The barkeep turns the last jug upside down. Somebody has stolen the last barrel in town.
    1: I put down my cup, very slowly. Who was at the cellar door?
    1: .r Tavern Gossip vs 2 asking around
    0: Whatever the regulars say, the wet footprints lead to the mill.
    2: Small feet. I may know whose. Come out, Pip!
    2: .r Imp Calling vs 2 calling him by his full name
    0: A hiccup echoes from the loft, and the barrel comes rolling down the stairs.
    3: Behind me, all of you!
    3: .r Shield Wall pump 1 vs 3 stopping the barrel
    0: When the flour settles, someone is knocking from inside the barrel.
demo-risus-recap = The barrel was found at the mill. Somebody is in it.

## Commands

command-risus = 酒吧Risus
command-risus-roll = Make a check
command-pump = 酒吧Risus: a check with extra dice, which the trait then loses
command-team = 酒吧Risus: lead a team check that others can help with
command-risus-ask = GM: ask for a check
command-risus-attack = Attack one target or several
command-risus-attack-option-who = The attacker, or a group such as Zombie for all the numbered ones
command-risus-attack-option-target = One name, or several with commas between
command-risus-defense = Set or clear a default defense, which answers attacks without asking
command-risus-defense-option-trait = One trait, several in order, or best; leave it out to clear
command-risus-heal = Heal someone: each 6 restores a die
command-risus-fight = The fight board
command-risus-fight-option-who = Who starts, joins or leaves it: names or groups; at first, everyone standing
command-risus-npc = GM: add an NPC, whose sheet players cannot see
command-risus-npc-option-traits = Such as: Great Axe 4, Plate 2
command-risus-rest = GM: let the party rest
command-risus-reward = Add, hand over, drop or bar reward items
command-risus-reward-option-bonus = The dice that it adds, 1 to 10
command-risus-reward-option-who = One or more names, with commas between; all; or stash
command-risus-reward-option-remove = Its owner drops it; a GM bars it at this table
command-risus-rules = Show the house rules; a GM can set them
command-risus-rules-option-dice = Dice at creation (15 by default)
command-risus-rules-option-traits = Traits at creation (4 by default)
command-risus-rules-option-cap = Most dice in one trait (5 by default)
command-risus-rules-option-helpers = Helpers succeed on 5 (the default) or 4
command-risus-odds = Exact chances for a check, a team or an attack
option-trait = The trait to roll, or none
option-difficulty = How hard it is
option-bonus = Extra dice; may be negative
option-pump = Dice to pump
option-extra = Dice to pump
option-item = Reward items to use, with commas between
option-dice = A number of dice, with no sheet
option-hours = Hours of rest; 8 restore everything
option-effect = What it does
option-out = When someone is out of a fight
option-against = The defender's dice
option-helpers = The helpers' dice, in all
guide-traits-again = Add more, or tell me what to change or remove. Press **Done** when you are happy.
draft-part-description = Description
draft-part-traits = Traits
risus-how-many-dice = How many dice for { $trait }?
risus-trait-chances = { $easy } at difficulty 1, { $hard } at 2
risus-dice-buy = { $dice } → { $easy } / { $hard }
risus-dice-buy-all = Chance at difficulty 1 / 2, by dice: { $chances }
ideas-description = 💡 Try where they come from, one thing that people notice, and what they want tonight: “A ferry pilot in a wet coat, looking for whoever owes her money.”
ideas-traits = 💡 Take one from each. A trade: Smuggler, Knight, Street doctor. A knack: Lockpicking, Knife throwing, Disguise. A field: Old maps, Poisons, Court gossip. Something odd: Talks to crows.
explain-description = 💡 It is only for the story, and changes no roll. You may skip it.
explain-traits = 💡 A trait is anything the character is or can do, in your own words. When one fits an action, you roll its dice. Leave out personality, and anything that would solve every problem.
explain-dice = 💡 Each die that shows 4 or more is a success, and a check needs as many as its difficulty. { $chances }
explain-dice-limits = 💡 At most { $cap } dice in one trait, { $traits } traits, and { $dice } dice in all. You may spend fewer.
explain-summon = 💡 A summon is a trait that stands for a creature which fights for you. Add it like any other, then tick it in the menu.
explain-pump = 💡 Pumping adds dice to one roll, and the trait loses as many afterwards. You choose that in play, not now.
risus-read-note-or-trait = Is “{ $text }” a note, or more traits? Put each trait in its own brackets, or start a note with a colon.
