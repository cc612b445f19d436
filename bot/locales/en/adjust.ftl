command-adjust = Change traits, stress and things in one line, such as: Ann Sword -1, Cook max
command-adjust-option-changes = Who, and then what changes: +2, -1, =3, +1d3 or max
command-stress-option-change = In place of amount: +2, -1, =0, +1d3 or max
what-changes = Changes in one line
button-new-item = New item
button-new-trait = New trait
button-the-trait = The trait
button-the-item = The item
button-keep = Keep

adjust-form-label = Who, and then what changes
adjust-hint-risus = Ann Sword -1, Cook max; all Coin +1
adjust-hint-eotw = all Cans -1, mental stress +2; Ann Bandage +2
# Suggestions put these in the line, so each must be a word that adjust.toml or another list has.
adjust-word-all = all
adjust-word-stash = stash
adjust-word-max = max
adjust-characteristic = { $name }
adjust-track = { $name } stress

adjust-deed = Changes for **{ $who }**.
adjust-lacks = No { $what } for { $who } to change.
adjust-holds-here = The change to full dice holds at this table. Its owner can **Keep** it for good.
adjust-deed-kept = **{ $who }** keeps the change for good.
adjust-owner-keeps = Only that character's owner can keep the change.
adjust-changed-again = That has changed again for **{ $who }** since this card, so it cannot be kept.

adjust-on-no-sheet = I found no “{ $what }” for **{ $who }**. What do you mean?
adjust-reason = 📝 { $reason }
adjust-new-items = **New item** adds all of these: { $names }.
adjust-trait-or-thing = “{ $what }” is both a trait and an item. Which do you mean?
adjust-up-or-down = Does “{ $text }” add or subtract?
adjust-question-title = Change to confirm
adjust-nothing-yet = Nothing has changed yet.
adjust-along-with = Your answer also makes these changes: { $parts }

adjust-usage = Say who, and then what changes, such as `Ann Sword -1, Cook max`.
adjust-gift-usage = To give something, name each character in full and say how many, as in `give Ann 2 coins`.
adjust-retracted = I changed nothing, since “{ $word }” takes something back. Send only what should change.
adjust-no-change = I changed nothing, since “{ $text }” does not say how much. End it with `-1`, `+2`, `=3`, `+1d3` or `max`.
adjust-needs-what = “{ $text }” does not say what changes. Name a trait, a category of stress or a thing; or write `all traits` or `all stress`.
adjust-no-max = { $what } has no maximum. Set its count, such as `=6`.
adjust-bad-part = I changed nothing, because of “{ $part }”. { $reason }
adjust-amount-or-change = Give `amount` or `change`, and not both.
adjust-refused-for-npc = I changed nothing. Send the same line with `/adjust`, and I can speak of **{ $who }**'s sheet in private.
adjust-not-in-public = I changed nothing. Send the same line with `/adjust`, and I can say why in private.
