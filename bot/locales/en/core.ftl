## Punctuation, and shapes that other messages go into

list-separator = {", "}
bold = **{ $text }**
small = -# { $text }
quote = > { $text }
numbered = { $number }. { $text }
named = { $what }: { $name }
labelled = { $name } ({ $detail })
example = For example: `{ $text }`
page-of = -# Page { $page } of { $pages }
page-attached = Too long for one card: the file has all of it.
posted-apart = 🔒 It is posted apart, so that what you typed stays private.
posted-below = The table's card is on its way.
someone = Someone
nobody = nobody
npc = NPC
whole-party = The whole party

## Buttons

button-join = Join
button-start = Start { $game }
button-create = Make a character
button-paste = Paste a sheet
button-admit = Admit
button-turn-away = Turn away
button-sheet = Sheet
button-edit = Edit
button-profile = Profile
button-export = Export
button-my-copy = My copy
button-confirm = Confirm
button-cancel = Cancel
button-done = Done
button-back = Back
button-next = Next
button-skip = Skip
button-answer = Answer
button-yes = Yes
button-no = No
button-ideas = Ideas
button-leave-out = Leave it out
button-start-over = Start over
button-roll = Roll
button-help = Help
button-attack = Attack
button-undo = Undo
button-correct = Correct
button-reveal = Reveal
button-more = More
button-again = Again
button-say = Say
button-board = Board
button-nudge = Nudge
button-sheet-of = { $who }'s sheet
button-older = Older
button-newest = Newest
button-start-fight = Start a fight
button-join-fight = Join the fight
button-next-round = Next round
button-end-fight = End fight

## Rolls and changes

success = ✅ Success
failure = ❌ Failure
successes =
    { $count ->
        [one] 1 success
       *[other] { $count } successes
    }
dice =
    { $dice ->
        [one] 1 die
       *[other] { $dice } dice
    }
difficulty = difficulty { $difficulty }
part-first = { $what } { $dice }
part-plus = + { $what } { $dice }
part-minus = − { $what } { $dice }
part-correction = correction
roll-note = > { $note }
spoiler = Spoiler
say-label = What does your character say or do?
say-hint = It is shown with the roll
roll-total = 🎲 { $total } · { $who }
notation-repeat = #{ $number } **{ $result }**
notation-count =
    { $count ->
        [one] 1 die is { $condition }
       *[other] { $count } dice are { $condition }
    }
notation-no-die = No die was rolled.
rolled-in-secret = 🔒 **{ $who }** rolled in secret.
a-secret-roll = something done in secret
attacks = { $who } attacks { $targets }
group-tally = { $hits } of { $attacks } hit
pick-target = Choose a target
effect = ▸ **{ $who }**: { $changes }
effect-net = ↩ **{ $who }**, from the earlier result: { $changes }
change = { $what } { $before } → { $after }
change-renamed = { $before } is now { $after }
change-reworded = { $what } reworded
change-gained = gains { $what }
change-lost = loses { $what }
mark-corrected = ✏️ Corrected
mark-rerolled = 🔁 Rerolled
mark-proxy = Rolled by the GM
mark-again = ⚠️ Second action this round
mark-out-of-turn = ⚠️ Out of turn: the other side is to act
mark-retried = ⚠️ For the GM: a second try on this patient before a rest
mark-undone = ↩ Undone
mark-replaced = replaced by a later result
mark-secret = 🔒 secret
mark-revealed = 🔓 Rolled in secret, and since revealed
more-for-gm = **Undo** takes it back with its consequences. **Correct** judges the same dice again.
more-for-player = Something wrong? A GM can undo or correct it.
title-undone = ↩ Undone · ~~{ $title }~~
correct-title = Correct this roll
correct-dice-hint = +1 rolls one more; -1 drops the last

## What is waiting

waiting-for = ⏳ Waiting for { $who }
heading-waiting = **Waiting**
request-secret = 🔒 In secret
request-passed-by = ✅ Passed: { $who }
request-failed-by = ❌ Failed: { $who }
request-secret-by = 🔒 Rolled in secret: { $who }
request-skipped-by = ⏭️ Skipped: { $who }
called-off-by = Called off by { $who }
called-off = Called off: { $what }
for-whom = For which character?
board-title = ⚔️ Round { $round }
board-ready = ⬜ { $who }
board-acted = ☑️ { $who }
board-down = 🚫 ~~{ $who }~~
board-gone = 🚪 ~~{ $who }~~
board-danger = { $state } ⚠️
board-count-acted = { $count } acted
board-count-ally = ally
board-count-hurt = { $count } hurt
board-count-down = { $count } down
board-count-gone = { $count } gone
board-count-hurt-alone = hurt
board-count-others-down = { $count } more down
board-round = Round { $round }
board-to-act = still to act: { $who }
board-all-acted = everyone has acted
board-no-enemies = No enemies remain

## Actions. History stores these keys with their arguments, so neither may be renamed or removed.

deed-started = { $campaign } has begun
deed-ended = { $campaign } has ended
deed-settings = The campaign's settings changed.
deed-rules = The house rules changed.
deed-gm-added = **{ $who }** is now a GM.
deed-gm-removed = **{ $who }** is no longer a GM.
deed-took-over = **{ $who }** takes the table over as its GM.
deed-made = { $who } was made.
deed-joined = { $who } joins the table
deed-waiting = { $who } waits to be admitted
deed-turned-away = The GM did not admit **{ $who }**.
deed-left = **{ $who }** leaves the table.
deed-deleted = **{ $who }** was deleted.
deed-edited = ✏️ **{ $who }**'s sheet was edited.
deed-adjusted = The GM adjusts **{ $who }**.
deed-status = The GM changes **{ $who }**'s status.
deed-npcs = Enter **{ $who }**.
deed-asked = { $title }: { $who }
deed-skipped = The GM skips **{ $who }**.
deed-helps = **{ $who }** helps.
deed-fight-started = ⚔️ A fight begins.
deed-fight-ended = 🏁 The fight is over.
deed-fight-joined = ⚔️ Into the fight: **{ $who }**
deed-fight-left = No longer in this fight: **{ $who }**
deed-fight-fell = Fell: { $who }
deed-fight-beaten = Beaten, and gone from the table: { $who }
deed-fight-out = Left before the end: { $who }
deed-fight-gone = Gone from the table: { $who }
effect-out = out of the fight
caused-by-leaving = { $change } (a summon's cost for leaving the fight)
deed-round = Round { $round } begins.
deed-undid = ↩ Undone: { $action }
deed-undid-correction = ↩ The earlier result stands again: { $action }
deed-corrected = ✏️ Corrected: { $action }

## Campaigns

gm-names = GM: { $names }
started-help = Press **Join** to bring a character, or to make one.
ended-help = The channel is free for a new campaign. **My copy** gives anyone their own sheets and the log. A GM can **Export** all of it, or bring it back with `/undo`.
end-confirm = End **{ $campaign }**? It will be archived, and the channel freed.
settings-now = Public cards are in { $language }. Give `name` or `language` to change them.
settings-chat-on = A message here that starts with dice, or with `.r`, is rolled.
settings-chat-off = A message here is rolled only if it mentions me.
settings-chat-unheard = I can read only the messages that mention me, unless my operator turns on `MESSAGE_CONTENT`.
settings-approve-on = At this table, a GM admits every new character.
settings-approve-off = A new character within the limits is seated at once.
house-rules = House rules
campaign-exported = Every sheet of **{ $campaign }**, and its log.
copy-exported = Your sheets from **{ $campaign }**, and its log as you may see it.
part-not-sent = Discord did not take a file, so what you have is incomplete. Please try again.
job-queued = This log is long, and other long ones are being prepared. Yours is in line, and will appear here.
job-queue-too-long = Too many long logs are being prepared just now. Please try again in a few minutes.
job-already-running = I am still preparing your last long export or replay. Please ask again once it has arrived.
export-contents = `characters/` has each player's sheet as JSON and as text, and `log.md` has what the table saw. What it did not see, such as NPCs' sheets and secret rolls, is under `private/`.
export-party = The party
export-left = Left the table
export-npcs = NPCs
export-set-apart = Set apart, in `set-apart/`
export-waiting = waiting to be admitted
export-turned-away = never admitted
export-replaced = replaced by a later sheet
campaign-running = **{ $campaign }** is already running here. A GM can end it with `/campaign end`, or you can start yours in a thread.
campaign-ended = That game has ended, so its buttons no longer work.
campaign-gone = That campaign is no longer stored.
no-campaign = There is no campaign in this channel yet. Start one, and you are its GM.
other-game = This table plays { $game }. Try { $commands }.
needs-server = That needs a campaign, and campaigns live in a server's channels. Here you can use `/roll`, `/risus roll dice:4`, `/eotw test value:3`, the odds and `/help`.
needs-bot-in-server = That needs the bot to be added to this server; ask someone who manages it. Until then you can use `/roll`, `/risus roll dice:4`, `/eotw test value:3`, the odds and `/help`.
bot-not-in-server = This server has my commands, but I am not in it. You can keep playing, but I cannot read answers in the channel, or keep older cards current. Someone who manages the server can [add me]({ $link }).
gm-only = Only this table's GM can do that.
gm-or-manager-only = Only a GM of this table, or someone with Manage Server, can do that.
already-gm = **{ $who }** is already a GM here.
not-a-gm = **{ $who }** is not a GM here.
bot-as-gm = **{ $who }** is a bot, and cannot be a GM.
last-gm = A campaign needs a GM. Add another first.
no-gm-title = This table has no GM
no-gm-help = Agree on who runs it next. Any seated player can take it over, and will see its secrets.
button-take-over = Take over as GM
gm-only-but-none = Only a GM can do that, and this table has none. Any seated player can take it over.
takeover-seated-only = Only a player with a character seated here, or someone with Manage Server, can take this table over.
has-a-gm = This table has a GM, who can add another with `/campaign gm`.
no-fight = No fight is open. A GM can start one.
fight-running = A fight is already open. Use `action:show` to bring up its board.
fights-differ = { $who } and { $other } are in different fights. A GM can move one of them with the fight command’s action `add`.
fight-nobody-free = Everyone standing is in another fight. Use `who` to name those who move to this one.
fight-elsewhere = **{ $who }** is in another fight. A GM can move them to this one.
fight-is-down = **{ $who }** cannot take part just now: { $state }.
fight-join-is-anothers = That button is for another player's character. Press **Board**, and join from there.
fight-outsider = not in the fight
one-of-group = { $name } (just one of the { $count })
group-spared = Not attacked: { $who }
fight-has = Already in this fight: { $who }
fight-lacks = Not in this fight: { $who }
fight-whom-to-add = Who joins the fight?
fight-whom-to-remove = Who leaves the fight?
fight-nobody-to-add = Everyone standing is already in this fight.
fight-nobody-to-remove = Nobody is in this fight.
board-moved-on = The fight has already moved on. Use the newest board.
no-targets = There is nobody here to target. A GM can add an NPC.
attacks-self = **{ $who }** cannot attack themselves. Choose another target.

## Characters

no-character = You have no character at this table yet.
no-character-gm = You have no character here. Name one with `who`, or join with your own.
attack-which-npc = Who attacks? Name them with `who`: { $npcs }.
no-own-characters = You have no character yet. Make one by answering a few questions, or paste a sheet.
nobody-seated = No character has joined yet.
player-has-no-character = That player has no character at this table.
character-gone = That character has left the table, or was deleted.
character-left = **{ $who }** has left the table.
which-character = Say which with `who`: { $options }.
use-which = Who will you play?
not-yours = **{ $who }** is not your character. Only their player or a GM can do that.
not-awaited = This is not waiting for any character of yours.
request-nobody-in-fight = No player's character is in this thread's fight. Say whom to ask with `who`.
npc-hidden = **{ $who }** is an NPC, whose sheet only a GM can see.
now-playing = Seated, and ready to play.
now-waiting = This character is saved, and waits for a GM to press **Admit**.
still-waiting = **{ $who }** cannot play until a GM presses **Admit**.
    { $why }
not-admitted-yet = **{ $who }** is still waiting for a GM to press **Admit**.
edit-to-be-seated = **Edit** the sheet to within the limits, and it is seated at once.
was-removed = A GM took **{ $who }** off this table earlier.
has-died = **{ $who }** has died. Whenever you are ready, bring a new character.
now-saved = Saved. Press **Join** or use `/char use` at any table of this game.
now-active = You are now playing **{ $who }**.
replaces = It would replace this player's earlier **{ $who }**.
char-exported = The JSON file has the character and its condition; the text file is the form to paste.
delete-confirm = Delete **{ $who }** from every table, with all that they carry? This cannot be undone; `/char export` keeps a copy.
sheet-changed = **{ $who }**'s sheet has changed since that button was made. Use the newest card.
nothing-changed = That would change nothing.
import-title = Paste a sheet
import-label = The sheet, as text or JSON
import-hint = Name: …, then the traits or the six values
import-both = Give either `text` or `file`, not both.
read-remark = 📝 Left out, as it is not about the character: “{ $text }”
read-in-doubt =
    { $questions }
    I have not saved it. Send it again with that changed or, if it is right as it is, use `/char import`.
import-not-yet = Nothing is saved yet.
import-other-game = That is a character for { $found }, and this table plays { $game }.
edit-which = Which part will you edit?
edit-stale = That part of **{ $who }**'s sheet changed while the form was open. Open it again with `/char edit`.
edit-numbers-locked = **{ $who }** is already in play here, so only a GM can change the numbers. You can still change the words.
form-name = Name:{" "}
form-ready = That took a moment. Press the button to open the form.
button-reopen-form = Fix it
form-returned = Here is what you typed, to copy:

## The creation dialogue

create-which-game = A character for which game?
ask-name = What is your character's name?
guide-name = Tell me in your own words, or paste a whole sheet. You can ask me things, or change an answer, at any time.
example-name = Luna
ask-finish = All set?
guide-finish = Press **Done** if the sheet is right, or tell me what to change.
draft-title = Make a character
draft-begun-dm = I have sent you the question by DM. Answer it there.
draft-begun-here = Your question is in the channel.
draft-dms-closed = Your DMs are closed, so I am asking in the channel.
draft-needs-dm = I could not send you a DM, and others can read this chat. Open a DM with me, and use `/char create` there.
draft-how-here = Reply to this message, or press **Answer**.
draft-form-only = This one is private: press **Answer**, and do not type it in the channel.
draft-problem = ⚠️ { $problem }
draft-so-far = Your sheet so far
draft-changed = ✏️ { $changes }
draft-became = { $before } → { $after }
draft-undone = ↩️ { $changes }
draft-nothing-to-undo = There is nothing to take back.
draft-no-change = The sheet already has that.
draft-not-understood = I did not follow that, so I have written nothing down. Say it another way, or use the buttons.
draft-numbers-do-not-fit = I cannot tell what each number is for. Put its name before it.
draft-finish-now = Finish with the sheet as it is?
draft-finish-without = Finish, and leave out { $left }?
draft-cancel-sure = Throw this draft away? **{ button-confirm }** deletes it, and **{ button-cancel }** keeps it.
draft-removed = removed { $name }
draft-still-to-ask = After that: { $words }
draft-unclear-change = I could not tell what to change, so nothing has changed. Try the menu below.
draft-rest-does-not-fit = What is left ({ $left }) does not fit here. Please pick a number.
button-next-question = Next
draft-no-hurry = No hurry: I have written nothing down.
draft-go-ahead = Go ahead, whenever you are ready.
draft-in-doubt = Did you mean this? { $changes }
draft-list-adds = What you type is **added** to this list. To take something off, use the menu.
draft-answer-replaces = What you type **replaces** the one below. To keep it, press **{ button-next-question }**.
draft-not-taken = All right, I have left that out.
draft-no-such-entry = I cannot find “{ $text }” on the sheet so far, so nothing has changed.
draft-change = Change something
draft-change-part = Change: { $part }
draft-remove-entry = Remove: { $name }
draft-part-name = Name
draft-ended-unfinished = That campaign has ended, and its draft with it. `/char create` starts one at another table.
draft-table-gone-saved = That campaign has ended, so this character is seated nowhere yet.
ideas-name = 💡 Borrow from a drink, a place or a pet, or pair a word with a trade: Juniper, Old Pike, Mara the Tinker.
explain-name = 💡 It is what the table will call this character. Any language will do, and you can change it later.
explain-changing = 💡 Tell me what to change, such as “call me Greta” or “remove Cook”, or use the menu. After you finish, `/char edit` does it.
explain-skipping = 💡 If the question has a **Skip** button, you may leave it empty.
explain-stopping = 💡 The draft waits for as long as you like, and `/char create` brings it back. **Cancel** throws it away.
draft-needs = One question still needs its answer: { $question }
draft-nothing-read = I could read no text in that. Type your answer, or press **Answer**. A file goes in `/char import`.
draft-reply-needs-ping = I can read a reply only when its ping is on. Reply again with **@ON**, or press **Answer**.
draft-not-in-the-open = I did not take that, since others can read the channel. You may want to delete it.
draft-not-yours = That question is someone else's, or its draft is finished. Start yours with `/char create`.
draft-moved-on = Your draft has moved past that question. Use the newest one, or `/char create` to see it again.
draft-canceled = The draft is gone. `/char create` starts a new one.
draft-table-gone = That campaign has ended, so here is your character as a file. `/char import` seats it at another table.
dm-pointer = Hello! Send me dice, such as `2d6+1`, and I roll them. To make a character, use `/char create` in your game's channel. `/help` has the rest.
chat-no-roll = Mention me with dice, such as `2d6+1`, and I roll them. `/help` has the rest.
chat-not-in-public = I did not roll that. Send the same line with `/roll`, and I can say why in private.
chat-role-mentioned = That mentions my role, and Discord then hides the words from me. Pick me from the list instead, the one marked APP, or use `/roll`.
note-near-private = “{ $note }” is close to private text on your sheet, so I did not roll or post it. To count a trauma, write its whole name, or its label, such as `mental 1`. Otherwise reword the note.
only-owner-shares = That would show what **{ $who }**'s player has made private, so only they can do it.
line-no-character = You have no character here to roll for. Join, or roll dice such as `2d6+1`.
line-no-subject = I found nothing to roll in “{ $typed }”. Start with dice, such as `2d6+1`, or with what { $who } has: { $options }. To spend, gain or give something, use `/adjust` or the buttons on `/char show`.
line-needs-number = “{ $word }” needs a small whole number after it, such as “{ $word } 1”.
line-no-subject-of-npc = I found nothing to roll for { $who } in “{ $typed }”. Name a trait or an action.
line-for-whom = I found nothing to roll. Start with dice, or with someone who has a sheet here, as in `Wolf attack Ann`. `/adjust` changes sheets, `/undo` takes back, `/cast` has your NPCs, `/say` speaks, and `/campaign show` has the rest.
line-too-unclear = That could mean too many things. Set what counts apart from the story, as in `logic, rope, vs 2, I climb down`.
line-which-of-them = I can't tell who “{ $typed }” are. Name each by its number, as in “{ $first }, 2”.
line-not-yours = Only whoever typed that line can answer.
line-ask-action = What should I roll?
line-ask-which = Which do you mean?
line-ask-whether = Does this count: { $what }?
line-ask-pump = Pump by how many?
line-ask-number = What is the { $number } for?
line-ask-secret = Is this roll secret?
line-ask-unknown = I found no “{ $typed }” on the sheet. Go ahead with the usual choice?
line-ask-other-target = “{ $typed }” is nobody with a sheet here, so **{ line-action-attack }** would go to your usual target. A GM gives someone numbers in `/cast`.
line-ask-veiled = 🔒 That line needs one more choice.
line-button-show = Choose
line-with = Count { $what }
line-without = Without { $what }
line-neither = None of them
line-difficulty = Difficulty { $number }
line-pump = Pump { $number }
line-no-pump = No pump
line-push = Push
line-helped-by = Help from { $who }
line-secret = In secret
line-open = In the open
line-action-check = Just a check
line-action-attack = Attack
line-action-defend = Defend
line-action-heal = Heal
line-action-help = Help
line-action-sprint = Sprint
line-action-cling = Cling to life
line-action-recover = Recover

## Undo and the log

nothing-to-undo = There is nothing to undo.
undo-own-words-only = Only a GM can undo rolls and changes to numbers or things: ask one to use `/undo`. You can undo only a rewording of your own, such as a new description.
undo-in-the-way =
    A later action is in the way, and must be undone first.
    This one: { $action }
    In the way: { $obstacle }
undo-changed-elsewhere =
    That cannot be taken back: something in it has since changed outside this table's log. `/log show` reaches other actions.
    { $action }
action-gone = That action is no longer in this table's log.
action-undone = That was already undone: { $action }
action-replaced = That result has since been corrected or rerolled; `/log show` has the current one: { $action }
action-final =
    Closing a vote and erasing data cannot be undone. `/log show` reaches earlier actions.
    { $action }
action-note = That is only a line in the log, and cannot be undone: { $action }
not-correctable = That action cannot be corrected. Undo it instead.
reveal-not-yours = Only the roller or a GM can reveal a secret roll.
already-revealed = That roll has already been revealed.
log-title = The log, newest first
log-empty = Nothing is in the log yet.
log-pick = Look at another
log-in-full = In full
log-exported = The log of **{ $campaign }**. `log.md` has what the table saw; anything that only you may see is in `private.md`.
log-times = Dates and times are in UTC.
log-private = The actions of which you see more than the table did. { log-times }
dice-title = 🎲 Dice rolled here: { $total }
dice-face = **{ $face }** × { $count } ({ $share })
dice-none = No six-sided die has been rolled in the open here yet.
dice-too-few = That is too few to judge. It takes at least { $enough } dice.
dice-ordinary = Nothing unusual: fair dice fall at least this unevenly about { $chance } of the time.
dice-unusual = That is unusual: fair dice fall this unevenly only about { $chance } of the time. It does happen, to one table in a hundred.

## Names and numbers that were typed

name-empty = A name needs at least one visible character.
name-ambiguous = “{ $typed }” could be any of these: { $options }. Which do you mean?
name-one-at-a-time = “{ $typed }” names several, and this takes one at a time.
name-near = I found no “{ $typed }”. Did you mean { $options }?
name-unseparated = I found no “{ $typed }”. For several, put commas between them. The choices are: { $options }.
name-unknown = I found no “{ $typed }”. The choices are: { $options }.
name-no-options = I found no “{ $typed }”: there is nothing to choose from yet.
only-talks = **{ $who }** only talks, and has no sheet here to hurt, change or give to. A GM can give them numbers in `/cast`, and then press **Bring in**.
out-of-range = { $what } must be from { $low } to { $high }, not { $value }.
too-many = { $what }: that makes { $count }, and the limit is { $limit }.
too-long = { $what }: “{ $text }” has { $length } characters, and the limit is { $limit }.
what-name = Name
what-note = Note
what-trauma = Trauma
what-description = Description
what-language = Language
what-difficulty = Difficulty
what-pool = Dice in a pool
what-dice = Dice
what-sides = Sides of a die
what-brackets = Brackets
what-repeats = The number of rolls
what-notation-length = Characters in the expression
what-characters = Your characters
what-seats = Characters and NPCs at a table
what-npcs = The number of NPCs
what-targets = Targets
what-team = People in one roll
read-change = I could not read “{ $text }” as a change. Write `-1`, `+2`, `=3`, `+1d3` or `max`.
read-number = I could not read “{ $text }” as a whole number.
read-no-name = I found no name. Start the sheet with a line such as `Name: Luna`.
read-label-twice = A label appears twice, the second time before “{ $text }”. Paste one character at a time.
notation-unreadable = I could not roll “{ $text }”. Write something like `1d100` or `4d6kh3+2`.
notation-unreadable-part = I could not roll “{ $text }”: I got stuck at “{ $part }”. Write something like `4d6kh3+2`, and any note after a space.
notation-unclosed = I could not roll “{ $text }”: a bracket is opened and never closed.
notation-unsummed = The dice of { $dice } are not added up, so they take no arithmetic. Write `5b6>=4` to count successes, or `5d6+1` for a total.
notation-by-zero = That divides by zero, at “{ $part }”.
notation-endless = That would roll more than { $limit } dice, which is the limit.

## Files

file-too-big = That is too big: a file may be at most { $limit } KiB.
file-empty = That is empty.
file-picture = That is a picture. I can read only text, or a sheet as JSON.
file-not-text = That is not a text file. Save it as plain text, or a sheet as JSON.
file-encoding = I could not tell that file's encoding. Save it as UTF-8 text.
file-not-fetched = Discord would not give me that file. Please attach it again.
file-broken-json = The JSON is broken at line { $line }, column { $column }. Look there for a missing comma, quote or bracket.
file-not-one-character = A character file is one JSON object, as `/char export` makes it.
file-newer-format = That file has format { $format }, from a newer version of this bot. I read format { $known }.
file-missing-key = The file lacks “{ $key }”.
file-repeated-key = The file has “{ $key }” twice in one place.
file-wants-text = In the file, “{ $key }” must be text.
file-wants-number = In the file, “{ $key }” must be a whole number from { $low } to { $high }, not “{ $text }”.
file-wants-one-of = In the file, “{ $key }” must be one of: { $options }.
file-wants-list = In the file, “{ $key }” must be a list.
file-wants-object = In the file, “{ $key }” must be an object.

## Help. Tests run every example.

help-start =
    {""}**To play**
    Press **Join** on the campaign's card, and answer the questions.
    `/char show` is your sheet, with buttons for all that it can do.
    `/roll` takes what you do, in one line. Plain dice work anywhere: `/roll dice:2d6+1`

    {""}**To run a game**
    `/campaign start` makes you the GM of a channel.
    `/campaign show` has a button for whatever you can do now.
    `/cast` prepares encounters and handouts in private.
    `/adjust` changes any sheet, in one line.
    `/say` speaks as an NPC.
    `/undo` takes back a mistake.

    That is all you need. The pages below are for look-up.
help-characters =
    To act from chat, mention me and type what you do, such as `logic vs 2`. Where I may read the whole chat, `.r logic vs 2` needs no mention, and nor does `[[logic vs 2]]` inside a post.

    `/char use` switches between your characters. `/char import` and `/char export` take and give a sheet as a file.
    `/me language language:en` sets the language of your private replies. `/me export` and `/me forget` give you, or erase, all that is stored about you.
help-gm =
    You can press any player's button for them, or add `who` to a command.
    {""}**Correct**, under a roll's **More**, judges the same dice again. `/log show` reaches older actions and secret rolls.

    `/roll dice:1d100 secret:True` is seen only by the roller and the GMs.
    `/risus odds dice:4 difficulty:2` and `/eotw odds value:3 difficulty:1` give exact chances.
    `/campaign export` gives you every sheet and the log.

## The practice table

demo-campaign = Practice
demo-channel = practice-table
demo-gm = GM
demo-player = Player { $number }
demo-newcomer = Newcomer
demo-sample-channel = sample-session
demo-welcome =
    This is a practice table: the real bot, in a simulated Discord. Nothing here is kept.
    At the top, **Viewing as** changes who you are, and **Welcome** brings this card back.
demo-typing = Or type `/` below and pick from the list (a pasted command is only chat). { $ideas }
demo-button-roll = First roll
demo-button-encounter = Run an encounter
demo-button-scene = Set a scene
demo-button-create = New character
demo-button-replay = Sample replay
demo-button-switch = Switch to { $game }
demo-button-back = Back to the table
demo-hint-encounter = You are now the GM, who prepared this with `/cast`. Press **Fight**, and then use **Viewing as** to take a player's turn.
demo-hint-scene = You are now the GM. Press **Bring in**, show the handout from the menu, and **Draw** from the table. Then use **Viewing as** to read and take as a player.
demo-hint-create = You are now the Newcomer, who has used `/char create`. Type your answers below, in your own words.
demo-hint-replay = Another group played the short session above, and `/session replay` made it into a story. Download **replay.html** and open it.
demo-page-title = Last Call: practice table
demo-page-viewer = Viewing as
demo-page-welcome = Welcome
demo-page-earlier = Earlier messages
demo-page-newer = Newer messages

## Choices in commands

choice-en = English
choice-zh-TW = 繁體中文
choice-auto = As in Discord
choice-dm = By DM
choice-here = In this channel
choice-active = Active
choice-out = Out
choice-show = Show
choice-start = Start
choice-next = Next
choice-end = End
choice-add = Add
choice-remove = Remove
choice-characters = Characters
choice-gm = For GMs

## Commands, at most 80 characters each. An option's own description overrides the shared one below.

command-campaign = This channel's campaign
command-campaign-start = Start a campaign here, with you as its GM
command-campaign-show = The party, what is waiting for whom, and a GM's buttons
command-campaign-settings = GM: change the campaign's name, language, rolls in chat or who may join
command-campaign-gm = Add or remove a GM
command-campaign-gm-option-remove = Remove them as a GM
command-campaign-end = GM: archive the campaign and free the channel
command-campaign-export = GM: every sheet and the log, in a zip
command-char = Characters and their sheets
command-char-create = Make a character by answering questions, or resume your draft
command-char-import = Bring in a sheet that you already have
command-char-show = Your sheet, with buttons to roll, use, give and edit
command-char-edit = Edit a sheet
command-char-export = Get a sheet as a JSON file and as text
command-char-use = Bring one of your characters here, or switch to it
command-char-use-option-name = One of your characters
command-char-leave = Leave the table; a GM can remove anyone
command-char-leave-option-who = One name or several, or a group of NPCs
command-char-delete = Delete one of your characters for good
command-char-delete-option-name = One of your characters
command-char-status = GM: put someone out, or bring them back
command-trait = GM: change a trait's dice, or a characteristic
command-trait-option-trait = The trait or characteristic; several, or all
command-undo = Reverse the latest action made here, with all its consequences
command-log = What has happened at this table
command-log-show = Recent actions; a GM can undo or correct them
command-log-show-option-who = Only this character's actions
command-log-export = The whole log, as Markdown and JSON Lines
command-log-dice = How often each face has come up here
command-roll = Roll dice, or a check for your character
command-roll-option-dice = Such as 1d100, 4d6kh3+2, 5b6>=4, Swordplay pump 1 vs 2, or logic vs 2 push
command-me = Your language and your data
command-me-language = Set the language of your private replies
command-me-language-option-language = Your language
command-me-export = Get everything that is stored about you
command-me-forget = Erase everything that is stored about you
command-help = Getting started, and the rules in brief
option-game = Which game
option-name = A name
option-language = The language of public cards
option-chat = Roll messages that do not mention the bot. Turn it off beside another dice bot
option-approve = Make every new character wait for a GM's Admit
option-user = Who
option-remove = Remove it instead
option-where = Where to ask the questions
option-text = The sheet, pasted
option-file = The sheet, as a text or JSON file
option-who = A character's name, or a player's @mention
option-target = The target's name, or a player's @mention
option-status = Their new status
option-change = Such as -1, +2, =3, -1d3 or max
option-full = Change the trait's full dice, not its current dice
option-note = A note to show with it
option-secret = Only the roller and the GMs see it
option-topic = What to read about
option-action = Show the board; a GM can start, move on, end, add or remove
option-count = How many; they are numbered
option-ally = Fights on the players' side
what-text-length = Characters of text
what-lines = Lines
not-in-this-game = This table's game has no such thing.
deed-npc-left = Exit **{ $who }**.
