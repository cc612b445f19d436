## A GM's cast

command-cast = Prepare encounters and NPCs in private, and bring them in
command-cast-option-encounter = The encounter to show
command-cast-option-file = A text file of encounters to add
button-bring-in = Bring in
button-bring-more = Add another set
button-cast-fight = Fight
button-cast-delete = Delete
cast-title = Your cast for { $game }
cast-which-game = The cast for which game?
cast-empty = Nothing is prepared yet. Press **Edit**, or attach a text file to `/cast`, and write it like this:
cast-private = Only you can see this. The table learns an NPC's name when you bring it in, and never your notes.
cast-saved = Saved: { $titles }.
cast-kept = 📝 **Line { $line }**, “{ $text }”, is kept as a note: { $why }
cast-kept-more = 📝 And { $count } more like these.
cast-deleted = Deleted **{ $title }**.
cast-delete-confirm = Delete **{ $title }** and its notes? This cannot be undone.
cast-exported = Change it in any editor, and attach it to `/cast`.
cast-exported-pictures = Attach this zip to `/cast` to bring back your cast with these pictures.
cast-zip-too-big = A zip may hold one text file and up to { $count } pictures, { $limit } MiB in all, with the usual compression.
cast-ally = ally
cast-note = 🔒 { $text }
cast-needs-table = To bring it in, open it at a table of { $game } where you are a GM.
cast-seated = They are at the table.
cast-are-they-people = These could be people, or your own text: { $who }. Tell the table their names?
button-cast-include = Bring them in
button-cast-omit = Leave them out
cast-below-prop = ❔ **Line { $line }**, “{ $text }”, is not part of the handout or table above it. If it should be, move it to the end of the line above. If it is an NPC, leave a blank line above it.
cast-seated-already = You have brought in **{ $title }** since that card was shown. Bring in a fresh set?
cast-gone = That encounter is not in your cast.
cast-no-npcs = **{ $title }** has no NPC with numbers.
cast-form-label = Encounters to add or replace
cast-form-label-more = Too long to show: add or replace here
cast-risus-hint =
    # Title
    Thug ×2: Club 2
    Someone who only talks
    ! Handout: Its text
    ? Random table: Rope, 2d6 coins
cast-eotw-hint =
    # Title
    Thug ×2: 2
    Someone who only talks
    ! Handout: Its text
    ? Random table: Rope, 2d6 coins
cast-risus-example =
    # Ferry landing
    > A private note
    Smuggler ×4: Boathook 2
    Ferryman (ally): Oar 3, Tall tales 2
    Innkeeper
    ! Letter: Meet me at midnight.
    ? Cargo: Rope, Rum ×3, nothing
cast-eotw-example =
    # Car park
    > A private note
    Shambler ×8: 2, damage 1, limit 3
    Nurse (ally): 2 3 3 3 2 3, armor 1
    Attendant
    ! Note: Do not open the van.
    ? Glove box: Torch, Batteries ×3, nothing
cast-unreadable =
    Nothing was saved, and your cast is as it was.
    { $problems }
cast-problem = **Line { $line }**, “{ $text }”: { $why }
cast-no-title = Start with the encounter's title, on a line such as `# Ferry landing`.
cast-title-twice = An encounter above has this title too.
cast-title-taken = You already have an encounter called **{ $title }**. Give this one another title.
cast-title-alone = Nothing stands below this title. To remove an encounter, open it and press **Delete**.
cast-not-a-line = An NPC needs a short name, and then any numbers. A note starts with `>`, a title with `#`, a handout with `!`, and a random table with `?`.
cast-no-stats = Its numbers belong after the colon, or on the lines just below.
cast-labelled-note = Start it with `!` for a handout that you can show the table, or with `>` for a note.
cast-two-counts = It says how many twice. Give one count, such as `×3`.
cast-too-many-npcs = That makes { $count } NPCs in one encounter, and the limit is { $limit }.
cast-too-many-encounters = That is one encounter too many: the limit is { $limit }.
cast-line-too-long = A line may have at most { $limit } characters.
cast-note-too-long = The notes on one encounter or NPC may have at most { $limit } characters.
cast-too-big = Nothing was saved: your cast would be over { $limit } KiB as text. Delete an encounter, or shorten some notes.
what-encounters = Encounters in a cast
eotw-npc-stats = Give one value or six, and then any damage, armor and limit, as in `2, damage 1, limit 3`. Other words go in a note, after `>`.
eotw-npc-filled-in = Characteristics that you did not name are { $value }: { $who }.
eotw-npc-given-twice = “{ $text }” is given a second time.
import-npc-as-player = Make this NPC your own character? Anyone at its table could then read the sheet. Only a GM at their table imports it as an NPC.
