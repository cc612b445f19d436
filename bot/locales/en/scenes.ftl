## Handouts and random tables

handout-title = 📜 { $name }
table-title = 🎲 { $name }
button-show-everyone = Show everyone
button-show-some = Show some
button-read = Read
button-handouts = Handouts
button-draw = Draw
handout-choose = Show a handout
handout-preview = Only you can see this so far.
handout-needs-table = To show it, open it at a table where you are a GM.
handout-whom = Who may read it? The others learn only who was handed something.
handout-several = Several at once
handout-shown = You have shown **{ $name }**. `/undo` takes it back.
handout-shown-already = You have just shown that. To show it again, choose it afresh.
handout-reader-left = Someone you chose has left the table. Choose the handout again.
handout-taken-back = That handout has been taken back.
handout-not-yours = That was handed to someone else.
handouts-none = You have been given no handouts at this table.
handouts-listed = All that you have been given, newest first.
table-which = Several of your tables have that name. From which encounter?
table-which-in-chat = Several of your tables have that name. Use `/roll` to choose one in private.
table-taken = That is no longer there to take.
table-no-taker = You have no character here who can take it.
cast-changed = You have edited that since this card was shown. Open the encounter again with `/cast`.
cast-talkers = 💬 These only talk: { $who }.
cast-no-entries = A table needs its entries after a colon, as in `? Drawer: Key, Candle, nothing`.
cast-name-twice = One above in this encounter has that name too.
what-entries = Entries in a random table
what-handouts = Handouts in an encounter
what-random-tables = Random tables in an encounter

## History stores these keys with their arguments.

deed-scene = The scene changes.
deed-handed = 📜 Something is handed to **{ $who }**.
deed-took-drawn = **{ $who }** takes { $item }.
