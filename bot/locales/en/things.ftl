what-things = Things
things-stash = Stash
what-stash = Things in the stash
things-gifts = Who gave what
things-self-recorded = Self-recorded
things-received = Given so far: { $shares }
things-share-given = { $count } by { $who }
things-share-stash = { $count } from the stash
things-share-own = { $count } self-recorded
things-too-few = **{ $who }** has only { $count } of { $thing }.
things-held-already = **{ $who }** already has { $things }. For more, add a count, as in `x2`.
things-uncounted = { $thing } has no count, so it never runs out. To give it one, set it, as in `=3`.
things-gone = **{ $who }** no longer has that.
things-full = **{ $who }** already holds { $limit } things, which is the most. Drop one first.
things-owner-drops = Only **{ $who }**'s player can drop { $thing }. A GM bars it at this table, with `remove` on `/risus reward`.
things-give-self = **{ $who }** already has { $thing }. Name someone else in `to`.
things-give-dead = **{ $who }** has died, and cannot take it. Choose someone else.
things-give-whole = **{ $to }** has no { $thing } to put those in. Hand it over whole, with all that is in it.
things-give-as-it-is = `to` hands a thing over as it is, so of the other options it takes only `who` and `uses`. A GM gives someone a new one with `who`.
things-give-how-many = Say in `uses` how many each of them gets.
things-nothing = **{ $who }** has nothing for that.
things-undo-moved-on =
    That thing has since been spent, changed or handed on at another table, so undoing this would copy or lose it. Undo it there first.
    { $action }
things-self-recorded-list = Self-recorded: { $things }
risus-refills = refills to { $uses } each game

things-deed-changed = 🎒 Things change for **{ $who }**.
things-deed-used = 🎒 **{ $who }** uses { $thing }.
things-deed-dropped = 🎒 **{ $who }** drops { $things }.
eotw-deed-gave = 🎒 **{ $who }** hands { $gear } to **{ $to }**.

button-use = Use
button-use-one = Use one
button-use-several = Use { $count }
button-give = Give
button-drop = Drop
button-take = Take
button-take-from-stash = Take from stash
button-put = Put in stash
things-ask-use = What does { $who } use?
things-ask-give = What does { $who } hand over, and to whom?
things-ask-drop = What does { $who } drop?
things-ask-take = What is taken from the stash, and by whom?
things-ask-put = What does { $who } put in the stash?
things-give-at-once = It is theirs as soon as you press their name.
things-how-many = How many?
things-all = All { $count }

command-eotw-gear-option-name = One thing or a list, such as: Can x5, Axe (damage 3)
command-eotw-gear-option-who = One or more names, with commas between; all; or stash
command-eotw-gear-option-to = Hand it to this character, or to the stash
command-risus-reward-option-name = One item or a list, such as: Coin x5, Charm (+1)
command-risus-reward-option-uses = How often it can be used, with no limit if left out; with to or remove, how many
command-risus-reward-option-to = Hand it to this character, or to the stash
command-risus-reward-option-refills = Its uses come back at each game
