what-things = Things
things-stash = Stash
things-self-recorded = Self-recorded
things-received = Received: { $shares }
things-too-few = **{ $who }** has only { $count } of { $thing }.
things-uncounted = { $thing } has no count, so it never runs out. To give it one, set it, as in `=3`.
things-gone = **{ $who }** no longer has that.
things-full = **{ $who }** already holds { $limit } things, which is the most. Drop one first.
things-owner-drops = Only **{ $who }**'s player can drop { $thing }. A GM bars it at this table, with `remove` on `/risus reward`.
things-give-self = **{ $who }** already has { $thing }. Name someone else in `to`.
things-give-dead = **{ $who }** has died, and cannot take it. Choose someone else.
things-give-whole = **{ $to }** has no { $thing } to put those in. Hand it over whole, with all that is in it.
