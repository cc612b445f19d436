## The game

choice-eotw = The End of the World
eotw-commands = `/eotw test` or `/stress`
choice-dexterity = Dexterity
choice-vitality = Vitality
choice-logic = Logic
choice-willpower = Willpower
choice-charisma = Charisma
choice-empathy = Empathy
choice-physical = Physical
choice-mental = Mental
choice-social = Social
choice-positive = Positive
choice-negative = Negative
choice-take = Take it: resistance applies
choice-hit = A hit: armor applies too
choice-set = Set it exactly
choice-players = Players
choice-npcs = NPCs
choice-roll = Roll for initiative
choice-characteristic = 1 + the characteristic
choice-one = 1 die alone
button-test = Test
button-sprint = Sprint
button-next-side = Next side
button-advantage = + Advantage
button-hazard = + Hazard
button-clear = Clear these
button-push = Push
button-unpush = ✓ Push
button-ask-for-help = Ask for help
button-unarmed = Unarmed
button-adjust = Adjust
button-cling = Cling to life
button-check-wounds = Check wounds
button-convert = Convert { $category }
button-name-traumas = Name traumas
button-vote = Vote
button-decline = Decline
button-close-vote = Close vote
button-change = Change my ballot
button-add-feature = Add a feature
button-add-what = Add: { $what }
button-do-without = Do without: { $what }
what-characteristic = A characteristic
what-creation-cap = The cap at creation
what-plus = Extra positive dice
what-minus = Extra negative dice
what-positive-pool = The positive pool
what-negative-pool = The negative pool
what-stress = Stress
what-stress-limit = The stress limit
what-severity = Severity
what-features = Features
what-equipment = Pieces of equipment
what-traumas = Traumas
what-gear-dice = Equipment's dice
what-gear-drawback = Equipment's negative dice
what-unplaced = Lines that I could not place
what-damage = Damage
what-armor = Armor
what-days = Days
what-day = Day

## Sheets. History stores many of these keys with their arguments, so neither may be renamed or removed.

eotw-heading-equipment = **Equipment**
eotw-heading-traumas = **Traumas**
eotw-stress-title = Stress
eotw-stress-of = { $category } stress
eotw-track = { $category } { $stress }
eotw-resists = 🛡️{ $resistance }
eotw-resists-key = 🛡️ is resistance: it comes off any new stress.
eotw-unhurt = no stress
eotw-board-stress = stress: { $tracks }
eotw-brief-dexterity = Dex { $value }
eotw-brief-vitality = Vit { $value }
eotw-brief-logic = Log { $value }
eotw-brief-willpower = Wil { $value }
eotw-brief-charisma = Cha { $value }
eotw-brief-empathy = Emp { $value }
eotw-now-day = It is day { $day }.
caused-by-own-dice = { $change } (own negative dice)
eotw-gear-dice = dice { $dice }
eotw-gear-drawback = negative { $dice }
eotw-gear-damage = damage { $damage }
eotw-gear-armor = armor { $armor }
eotw-gear-empty = empty
eotw-gear-keeps-die = It keeps its 1 die.
eotw-gear-near = **{ $gear }** is a new item, beside **{ $similar }**.
eotw-gear-all-empty = ⚠️ Empty: { $gear }
eotw-gear-ran-out = **{ $who }**'s { $gear } is empty: it has no uses left. Go without it, or refill it with the `uses` option of `/eotw gear`.
eotw-npc-line = Damage { $damage } · armor { $armor } · drops at { $limit } stress
eotw-trauma = { $category } trauma
eotw-trauma-private = 🔒 { $category } trauma
eotw-trauma-numbered = { $category } trauma { $number }
eotw-trauma-unsorted = 🔒 A trauma
eotw-trauma-count =
    { $count ->
        [one] 1 trauma
       *[other] { $count } traumas
    }
eotw-severity = severity { $severity }
eotw-severity-of = { $trauma }, severity
eotw-change-healed = { $trauma } is gone
eotw-change-named = names { $trauma }
eotw-clock-untreated = untreated
eotw-clock-due = **test due** since day { $day }
eotw-clock-running =
    recovery test on day { $day }, { $days ->
        [one] tomorrow
       *[other] in { $days } days
    }
eotw-clock-next = next test on day { $day }
eotw-clock-owed = another test is due now
eotw-day = Day { $day }
eotw-status-active = back in play
eotw-status-clinging = **clinging to life**
eotw-status-out = **out of play**
eotw-status-down = **down**
eotw-status-dead = 🕯️ **has died**
section-basics = Name and values
section-features = Features
section-equipment = Equipment
section-traumas = Traumas
eotw-field-values = Characteristics
eotw-field-own-traumas = Traumas: private unless marked (public)
eotw-field-other-traumas = Other traumas: private unless marked (public)
eotw-name-private = private
eotw-name-public = public
eotw-field-public-traumas = Public traumas; private ones stay as they are
eotw-hint-private-name = Its name. Only you will read it
eotw-hint-public-name = Its name. Add (private) to hide it
eotw-field-reword = Reword it, in up to { $limit } characters
eotw-unplaced-ask = 🔒 I could not place “{ $text }”, so only you can read it. Where does it belong?
eotw-unplaced-others = -# Still to place: { $lines }
eotw-unplaced-where = Where does that text belong?
eotw-unplaced-done = Everything on this sheet has its place.
eotw-place-equipment = Equipment (the table sees it)
eotw-place-positive = ＋ { $category } feature (the table sees it)
eotw-place-negative = － { $category } feature (the table sees it)
eotw-place-discard = Discard it
eotw-place-discard-all = Discard all that is unplaced
form-comma = {", "}
form-physical = Physical:{" "}
form-mental = Mental:{" "}
form-social = Social:{" "}
form-equipment = Equipment:{" "}
form-traumas = Traumas:{" "}
form-dice = dice
form-damage = damage
form-armor = armor
form-drawback = negative
form-unplaced = Unplaced:{" "}
form-severity = severity
form-public = public

## Making a character

ask-values = What are your six characteristics?
guide-values = You play yourself. Spread { $points } points over Dexterity, Vitality, Logic, Willpower, Charisma and Empathy, from 1 to { $cap } each. Type all six, or tap them one at a time.
example-values = 3 2 4 3 2 2
ask-physical = Your physical features?
guide-physical = One strength (+) and one weakness (-) of your body.
example-physical = +Fast runner -Tires easily
ask-mental = Your mental features?
guide-mental = One strength (+) and one weakness (-) of your mind.
example-mental = +Good memory -Easily distracted
ask-social = Your social features?
guide-social = One strength (+) and one weakness (-) in dealing with people.
example-social = +Easygoing -Shy
ask-equipment = What do you have with you right now?
guide-equipment = Whatever is on you or within reach. For a weapon or armor, add its damage or armor rating.
example-equipment = Phone, keys, umbrella damage 1, helmet armor 1
ask-traumas = Do you carry any traumas now?
guide-traumas = Share only what you want to: the category alone is enough, or type `skip`. Others, the GM included, see only its category and severity.
example-traumas = Physical: Old knee injury
marks-traumas = Let the table read any?
eotw-points-spent = { $total } of { $points } points.
eotw-points-over = Those add up to { $total }, which is { $by } over { $points }.
eotw-points-under = Those add up to { $total }, so { $by } of the { $points } points are left to spend.
eotw-over-cap = At creation no value may be above { $limit }, and one is { $value }.
eotw-over-total = The six values add up to { $total }; a table takes { $low } to { $high }.
eotw-notice-total = ⚠️ The six values add up to { $total }; a new character has { $points }.
eotw-notice-cap = ⚠️ One value is { $value }; the cap at creation here is { $limit }.
eotw-one-of-each = For now, just one positive and one negative. The vote may add another.
eotw-missing-positive = Now a positive one.
eotw-missing-negative = Now a negative one.
draft-part-values = Characteristics
draft-part-physical = Physical features
draft-part-mental = Mental features
draft-part-social = Social features
draft-part-equipment = Equipment
draft-part-traumas = Traumas
eotw-tap-a-value = How much { $stat }?
eotw-change-a-value = Tell me one to change, such as “logic 3”, or type all six again.
eotw-which-sign = Is “{ $feature }” positive or negative?
eotw-which-category-private = Got it, and it stays private. Which kind of trauma is it?
eotw-which-category = Which kind of trauma is “{ $trauma }”?
eotw-is-equipment = It is equipment
explain-dexterity = Dexterity is speed and precision: running, aiming, dodging, steady hands.
explain-vitality = Vitality is strength and stamina: carrying, enduring, shaking off illness.
explain-logic = Logic is noticing and reasoning: spotting clues, fixing things, making plans.
explain-willpower = Willpower is nerve and focus: staying calm, and carrying on when afraid.
explain-charisma = Charisma is moving other people: persuading, bluffing, taking the lead.
explain-empathy = Empathy is reading other people: sensing lies, comforting, not being pushed around.
explain-values = 💡 Six numbers say what you are good at: Dexterity and Vitality for the body, Logic and Willpower for the mind, Charisma and Empathy for people. A die succeeds if it shows that number or less. Ask me about any of them.
explain-points = 💡 Each is from 1 to { $cap }, and the six add up to { $points }. Most people have 2 or 3 in most of them.
explain-features = A positive feature adds a positive die when it helps, and a negative one adds a negative die when it gets in the way.
explain-physical = 💡 Name one thing that your body does well, and one that it does badly. Each adds a die, for or against you, when it matters.
explain-mental = 💡 Name one thing that your mind does well, and one that it does badly. Each adds a die, for or against you, when it matters.
explain-social = 💡 Name one way in which you are good with people, and one in which you are not. Each adds a die, for or against you, when it matters.
explain-equipment = 💡 The world ends right now, so you have only what is really on you or within reach. A thing that helps with a test adds a positive die.
explain-weapons = 💡 Write the rating after the name, as in “bat damage 2” or “helmet armor 1”. If you are unsure, leave it out: the GM can add it later.
explain-traumas = 💡 A trauma is a hurt that you already carry, of the body, the mind or your relations with others. It adds a negative die when it gets in the way. Having none is fine.
explain-privacy = 💡 The table can read your sheet, but not what a trauma says: others, the GM too, see only its category and severity unless you share it.
explain-yourself = 💡 In this game you play yourself, as you are today. A nickname is fine, and you choose how much to tell.
ideas-values = 💡 Sporty: 4 4 2 2 2 2. Bookish: 2 2 4 4 2 2. Sociable: 2 2 2 2 4 4. A bit of everything: 3 3 3 3 2 2.
ideas-physical = 💡 Positive: strong swimmer, light sleeper, long reach. Negative: short-sighted, motion sickness, no stamina.
ideas-mental = 💡 Positive: sense of direction, knows first aid, calm in a crisis. Negative: afraid of heights, forgetful, overthinks.
ideas-social = 💡 Positive: good listener, honest face, haggler. Negative: blunt, cannot say no, bad liar.
ideas-equipment = 💡 Check your pockets, your bag and the table: a phone, keys, a water bottle, a charger, snacks, a pen.
ideas-traumas = 💡 An old injury, bad sleep, or a falling-out would each count. Many people have none, and skip this.
eotw-creation-severity = A trauma from creation always has severity { $severity }.
eotw-read-values = I could not read six values in “{ $text }”. Write them like `3 2 4 3 2 2`.
eotw-read-no-values = This sheet has no characteristics. Add a line of six values, like `3 2 4 3 2 2`.
eotw-read-stat-twice = { $stat } is given twice.
eotw-read-stats-missing = These have no value: { $stats }.
eotw-read-feature = Is “{ $text }” positive or negative? Start each feature with + or -.
eotw-read-brackets = I could not read the numbers in “{ $text }”. Put them alone in brackets at the end, each once: `Axe (damage 2, dice -1)` or `Sprain (severity 1, public)`.
eotw-read-trauma = Start each trauma with its category: `Physical:`, `Mental:` or `Social:`.

## The vote

eotw-vote-title = 🗳️ The anonymous vote
eotw-vote-next = Once everyone has joined, a GM opens the anonymous vote from `/campaign show`.
eotw-vote-help =
    On { $who }.
    Only the outcome is ever shown. **Decline** if you would rather not be voted on.
eotw-vote-few = ⚠️ With fewer than three voters on each character, the outcome can show how you voted. Vote only if you do not mind that: a GM can close the vote without you.
eotw-vote-progress = ⏳ { $done } of { $voters } have voted
eotw-vote-raise = { $category } ▲ raise
eotw-vote-keep = { $category } keep
eotw-vote-lower = { $category } ▼ lower
eotw-ballot-help = Tap one for each category. Nobody else sees this, not even the GM.
eotw-ballot-costs =
    ▲ One value +1, and they must take a negative feature.
    ▼ One value −1, and they may take a positive feature.
eotw-ballot-cast = Your ballot is in. You can change it until the vote closes.
eotw-ballot-stale = That choice is no longer on the ballot. Press **Vote** again.
eotw-vote-closed = That vote has closed.
eotw-vote-needs-two = A vote needs at least two players with characters.
eotw-vote-unchanged = no change
eotw-vote-no-ballots = No ballot was cast on { $who }, so `/eotw vote` can open it again.
eotw-vote-short = ⚠️ Too few ballots on **{ $who }**: it takes { $needed }, to keep them anonymous. None of them counts, and `/eotw vote` can open it again.
eotw-vote-partly-short = ⚠️ Too few ballots on **{ $who }** in { $categories }: it takes { $needed }. Only the rest counts, and there is no second vote.
eotw-vote-features-next = Still short of features: { $who }. `/char edit` can add them until the character's first test.
eotw-close-confirm = Close the vote now? { $done } of { $voters } have voted. The ballots are erased, and this cannot be undone.
eotw-close-empty-confirm = Close the vote now? No ballot has been cast, so nothing will change, and `/eotw vote` can open it again.
eotw-decline-confirm = Take **{ $who }** out of the vote? The values stay as they are, and there will be no other vote on them.
eotw-values-in-vote = The vote on **{ $who }** is open, so the six values cannot change until it closes. The rest of the sheet can.
eotw-all-voted-on = Everyone here has had their vote.
eotw-already-voted-on = The vote on **{ $who }** has been held or declined already.
eotw-vote-players-only = The vote is only on players' living characters.
eotw-not-a-voter = Only players who had a character here when the vote opened can vote.
eotw-not-a-candidate = No character of yours is being voted on.
eotw-nobody-to-judge = This vote is only on your own character, so the others decide.

## Settling and advancement

eotw-settle-title = { $who }: yours to settle
eotw-shift-up = { $category } goes up: pick which value.
eotw-shift-down = { $category } goes down: pick which value.
eotw-owed-positive = { $category }, positive
eotw-owed-negative = { $category }, negative
eotw-owed-allowed = You may take one more feature: { $feature }.
eotw-owed-required = You owe one more feature: { $feature }.
eotw-owed-category = **{ $feature }** is new: which category is it in?
eotw-hint-positive = Such as: Good memory
eotw-hint-negative = Such as: Clumsy
eotw-cannot-move = Neither { $category } value can move, so both stay.
eotw-feature-known = **{ $who }** already has { $feature }.
eotw-feature-other-kind = **{ $who }** has { $feature } as the other kind of feature. Check which is the positive and which the negative.
eotw-advance-same = The positive and the negative feature must differ.
eotw-npc-no-advance = NPCs do not advance. Use `/char edit` instead.
eotw-advance-title = 📈 Advancement: { $who }
eotw-advance-how = Which two features fit how they were played? Any player may enter the table's choice.
eotw-advance-positive = Positive
eotw-advance-negative = Negative
eotw-advance-undecided = not chosen yet
eotw-advance-gained = a new feature
eotw-advance-moves-positive = one { $category } value +1
eotw-advance-moves-negative = one { $category } value −1
eotw-advance-stays = { $category } values are at their limit
eotw-advance-pick-positive = A positive feature on the sheet
eotw-advance-pick-negative = A negative feature on the sheet
eotw-advance-field-positive = Positive feature (empty: no change)
eotw-advance-field-negative = Negative feature (empty: no change)
eotw-advance-next = Next: { $who }
eotw-advance-done = Already advanced: { $who }
eotw-advance-left = Not included, having left the table: **{ $who }**. Once they are back (`/char use`), a GM can use `/eotw advance`.
eotw-advance-ask-near = Is **{ $feature }** new, or do you mean **{ $similar }**? If it is not new, pick it from the menu.
eotw-advance-ask-again = **{ $who }** has advanced for this session already. Advance a second time?
eotw-advance-twice = **{ $who }** had already advanced this session.
eotw-advance-near = **{ $feature }** counts as a new feature, not as **{ $similar }**.
eotw-advance-undo = If that was not meant, a GM can `/undo` this.
eotw-advance-awaits-gm = ⏳ Waiting for a GM to confirm.
eotw-advance-changed = The choice for **{ $who }** has just changed. Read the card, and confirm it again.
eotw-advanced-already = This session's advancement is done. A GM can record another with `/eotw advance`.
button-new-feature = New feature

## Actions. History stores these keys with their arguments, so neither may be renamed or removed.

eotw-deed-vote = The vote opens on { $who }.
eotw-deed-vote-closed = 🗳️ The vote has closed
eotw-deed-declined = **{ $who }** declines to be voted on.
eotw-deed-settled = 📈 **{ $who }**'s sheet changes.
eotw-deed-passed = **{ $who }** takes no extra feature.
eotw-deed-advance = **{ $who }** advances: ＋{ $positive }, －{ $negative }
eotw-deed-advancing = Advancement opens for { $who }.
eotw-deed-advance-entered = A choice is entered for **{ $who }**'s advancement.
eotw-deed-not-advanced = **{ $who }** does not advance this time.
eotw-deed-has-feature = **{ $who }** has { $feature } already, so nothing is added.
eotw-deed-gear = 🎒 **{ $who }**'s equipment changes.
eotw-deed-stress = 💢 Stress for **{ $who }**
eotw-deed-stress-dealt = 💢 { $amount } { $category } stress for **{ $who }**
eotw-deed-trauma = **{ $who }** has a new trauma.
eotw-deed-converted = 🩹 **{ $who }** checks their wounds.
eotw-deed-treated = 🩹 **{ $who }** is treated.
eotw-deed-treated-several = 🩹 **{ $who }** are treated.
eotw-deed-time =
    📅 { $days ->
        [one] A day passes.
       *[other] { $days } days pass.
    }
eotw-deed-scene = 🏁 The encounter is over
eotw-deed-help-canceled = **{ $who }** no longer asks for help.
eotw-wants-help = **{ $who }** asks for help. Each helper adds a die.
eotw-care = Care: { $plus } positive and { $minus } negative dice
eotw-nothing-due = No recovery test is due.
eotw-some-untreated = An untreated trauma does not heal. A GM starts its clock from `/campaign show`.
eotw-shrugged-off = { $who } shrugs it off.
eotw-rules-pool = Base pool: { $pool }
eotw-rules-cap = At creation, no characteristic above { $cap }
eotw-rules-readings = The base pool has two readings. The players' text starts from 1 + the characteristic (`pool:characteristic`); summaries of the published game start from 1 die (`pool:one`). With a 3 against one negative die, that is 89.6% against 41.7%.

## Tests

eotw-request = 🎲 Test { $stat } · difficulty { $difficulty }
eotw-purpose-test = Test
eotw-purpose-attack = Attack
eotw-purpose-sprint = Sprint
eotw-purpose-cling = Cling to life
eotw-purpose-recover = Recovery test
eotw-positive-dice = **{ $dice } positive**
eotw-negative-dice = **{ $dice } negative**
eotw-counts = { $value } or less succeeds
eotw-against = negative: { $parts }
eotw-hits = 💥 { $who } hits { $target } for { $stress } stress
eotw-misses = 💨 { $who } misses { $target }
eotw-group-hits = 💥 { $who }: { $hits } of { $attacks } hit
eotw-group-misses = 💨 { $who }: none of { $attacks } hit
eotw-group-hit = { $who } → { $target }: **{ $stress } stress**
eotw-group-miss = { $who } → { $target }: miss
eotw-was-hit = 💥 **{ $who }**
eotw-was-missed = 💨 **{ $who }**
eotw-absorbed = no stress gets through
eotw-group-stopped = { $count } more not rolled: the track is full for { $who }
eotw-group-each = Each of them attacks once, with:
eotw-group-fallen = Nobody in that group can act any more.
eotw-group-no-target = No more stress of that kind can land on { $who }. Choose another target.
eotw-one-target = One attack has one target. Choose one of: { $options }.
eotw-which-weapon = Which weapon does **{ $who }** use?
eotw-which-attack = What kind of attack is it?
eotw-tests-one-at-a-time = A group attacks as one, but makes any other test one by one. Name a member, such as **{ $example }**.
eotw-sprint-or-test = A sprint tests Vitality. Which is this?
eotw-never-secret = That test cannot be secret, since the table sees how it ends.
eotw-help-whom = Help whom?
eotw-nobody-asks-for-help = Nobody is asking for help. Whoever makes the test can name you: `dex helped by Ben`.
eotw-asks-no-help = **{ $who }** is not asking for help.
eotw-group-no-helpers = A group attacks without helpers. To give each of its attacks a die, use `plus`.
eotw-helps-self = **{ $who }** makes the test, so the helper must be someone else.
eotw-verdict-success = Success
eotw-verdict-failure = Failure
eotw-could-fill = ⚠️ The negative dice could fill the { $category } track: { $chance }
eotw-part-characteristic = characteristic
eotw-part-difficulty = difficulty
eotw-part-trauma = trauma
eotw-part-helpers = help
eotw-part-plus = advantage
eotw-part-minus = hazard
eotw-part-push = push
eotw-part-damage = damage
eotw-part-armor = armor
eotw-part-resistance = resistance
eotw-helped-by = 🤝 Helped by { $who }
eotw-more-may-help = Whoever helps later adds a die too. The call for help shows the latest pools.
eotw-stress-taken = The negative dice leave { $stress } stress.
eotw-left-over =
    { $dice ->
        [one] 1 negative die left
       *[other] { $dice } negative dice left
    }
eotw-working = { $working } = { $stress } stress
eotw-room-for =
    { $working }, but { $stress ->
        [0] the track was already full
       *[other] the track had room for only { $stress }
    }
eotw-passed-sprint = They cover 60 m.
eotw-failed-sprint = The GM decides how far they get.
eotw-passed-cling = They hold on, and are out of play until the encounter ends.
eotw-back-at-once = They hold on. The encounter is already over, so they are back in play.
eotw-failed-cling = It was more than anyone could bear.
eotw-chance = Chance of success: **{ $chance }**
eotw-pick-stat = Choose a characteristic
eotw-pick-target = Choose a target
eotw-pick-targets = Spread over these targets
eotw-pick-using = Features, gear and traumas
eotw-pick-difficulty = Difficulty
eotw-correct-plus = Positive dice to add or drop
eotw-correct-minus = Negative dice to add or drop
eotw-correct-damage = The weapon's damage
eotw-value-stands-alone = `value` rolls without a sheet, so it does not go with `using`, `helpers` or `who`.
eotw-line-no-pump = This game has no pumping. Write `push` to push yourself, or `+1` for a positive die.
eotw-unable-clinging = **{ $who }** must cling to life first.
eotw-unable-out = **{ $who }** is out of play, until the encounter ends or a GM brings them back with `/char status`.
eotw-unable-dead = **{ $who }**'s story has ended. `/char create` brings a new character, or a GM can `/undo`.
eotw-cannot-help = You have no other character here who is free to help.
eotw-cannot-act = You have no character who can act just now.

## Stress and traumas

eotw-clinging-title = ⚠️ { $who }: the { $category } track is full
eotw-clinging-help = One { $stat } test decides whether they pull through. Take your time: **Adjust** adds features, gear and help.
eotw-not-clinging = **{ $who }** is not clinging to life.
eotw-needs-category = Say which `category`: physical, mental or social.
eotw-players-only-add = Players can only add to their own stress. A GM can lower it, and **Check wounds** turns it into a trauma.
eotw-scene-help = You can turn stress into a trauma at any time before your next test or fight, even days later.
eotw-scene-already = The encounter is already over, and everyone can check their wounds.
eotw-preview = { $category } stress { $stress } can become a trauma of severity { $severity }
eotw-wounds-help = It is your choice. Stress that you keep gives resistance; only a trauma can heal.
eotw-no-stress = No stress to convert.
eotw-third-trauma = ⚠️ This is a third { $category } trauma: from then on, a full { $category } track is fatal, with no test.
eotw-trauma-added = The trauma is on **{ $who }**'s sheet.
eotw-traumas-full = { $category } traumas: { $limit } is the most that anyone can have.
eotw-nothing-to-convert = **{ $who }** has no { $category } stress to convert.
eotw-no-respite = **{ $who }** can convert stress after an encounter ends, and before their next test or fight. A GM can do it at any time.
eotw-no-respite-in-fight = **{ $who }** is in a fight. Stress can be converted after an encounter ends.
eotw-npc-no-traumas = NPCs have no traumas.
eotw-due-title = 🩹 Recovery tests are due
eotw-recoveries = 🩹 Recovery tests: { $passed } of { $tests } passed
button-roll-all = Roll for everyone
eotw-untreated = That trauma has not been treated yet. A GM starts its clock from `/campaign show`.
eotw-already-treated = That is already treated, and its clock runs on. Give `plus` or `minus` to change the dice for care.
eotw-nothing-to-treat = There is no trauma to treat for **{ $who }**.
eotw-treat-whose = To treat one trauma, name one character. Leave `trauma` out to treat all of theirs.
eotw-not-due = That test falls on day { $day }, and it is day { $today }.
eotw-none-due = **{ $who }** has no recovery test due. `/stress` says when the next one falls.

## Fights

eotw-initiative = Initiative
eotw-who-goes-first = ⚔️ Who goes first?
eotw-rolls-initiative = If rolled: { $who }
eotw-initiative-needs-both = Rolling for initiative takes a character and an NPC who can act.
eotw-goes-first = ⚔️ { $side } go first
eotw-tie-to-dexterity = A tie goes to the higher Dexterity: { $higher } against { $lower }.
eotw-tie-to-players = A tie with equal Dexterity goes to the players.
eotw-side = **{ $side }**
eotw-side-to-act = 👉 **{ $side } to act**
eotw-passed-over = both sides are done · passed over: { $who }
eotw-no-target = **{ $who }** is no longer in the fight. Choose another target.
eotw-target-left = That target has left. Choose another.
eotw-stumbled = GM: how does { $who }'s sprint end?
eotw-stumble-short = 40 m
eotw-stumble-strained = 60 m and 1 stress
eotw-stumble-fallen = 60 m and a fall

## Odds

eotw-odds-stress = { $stress } stress: { $chance }
eotw-odds-resistance = After { $category } resistance { $resistance }:
eotw-odds-pushed = **With a push: { $chance }**
eotw-odds-unpushed = **Without the push: { $chance }**
eotw-odds-by-stress = Chart: the chance of each amount of stress
eotw-odds-which = The odds for a characteristic of what value?

## Help. Tests run every example.

help-eotw =
    ⚖️ marks this bot's rulings, where the players' text is silent.
    {""}**Test** `/eotw test stat:logic difficulty:1`
    Positive dice: 1 + the characteristic, with good features, gear and help. Negative dice: the difficulty, with bad features and traumas. A push adds one of each. Matching dice cancel (⚖️ one for one). A positive die left at or under the characteristic is a success; a negative die left is 1 stress (⚖️ on a success too).
    {""}**Stress** `/stress`
    Nine boxes to a category, and each full row of three takes 1 off new stress. At nine, pass a test or die. ⚖️ That test waits for you, and adds no stress.
    {""}**Traumas** `/eotw scene`
    After an encounter, stress can become a trauma: 1 severity for each row begun, and three to a category at most. After a GM's `/trauma treat`, it is tested after a day, a week or a month. ⚖️ The GM moves the calendar: `/eotw time days:7`.
    {""}**Attack** `/eotw attack`
    Successes plus the weapon's damage become stress, less armor and resistance. ⚖️ There is no defense roll, and no success is a miss.
    {""}**The vote** `/eotw vote`
    The others raise, keep or lower each of your categories. ⚖️ A tie keeps, and only outcomes are shown.
    {""}**Advancement** `/eotw advance`
    The table picks a good and a bad feature. A new one is gained; one that you have moves a characteristic.

## The practice table

demo-eotw-ideas = Try `/eotw attack`, `/stress` or `/help`.
demo-eotw-sheet-1 =
    Name: Ann
    3 2 4 3 2 2
    Physical: +Fast runner, -Tires easily
    Mental: +Good memory, -Easily distracted
    Social: +Easygoing, -Shy
    Equipment: Phone at 43%, Umbrella (damage 1)
demo-eotw-sheet-2 =
    Name: Ben
    4 3 2 2 3 2
    Physical: +Plays basketball, -Clumsy
    Mental: +Calm, -Forgetful
    Social: +Funny, -Blunt
    Equipment: Bike helmet (armor 1), Extinguisher (damage 2, dice -1)
    Traumas: Physical: Old knee injury
demo-eotw-sheet-3 =
    Name: Cleo
    2 2 3 3 2 4
    Physical: +Flexible, -Short-sighted
    Mental: +First aid, -Worrier
    Social: +Good listener, -Cannot say no
    Equipment: Water bottle, Bandages
demo-eotw-npc = Zombie
demo-eotw-encounter =
    # The corner shop
    > The noise brings these to join the two zombies. The back door is unlocked.
    Crawler ×3: 2, damage 1, limit 2
    Clerk (ally): 2 3 3 3 2 3
    > He is hiding a bite.
demo-eotw-scene =
    # The pharmacy
    > She will trade the map for a way out.
    Pharmacist
    Night Guard (ally): 3
    ! Sketched map: The bridge is still up. The shelter is at the red cross.
    ? Back room: Bandage ×2, Torch, Crowbar (damage 2), nothing
demo-eotw-session = The Last Train
# Each line starts with its speaker: 0 is the GM, and 1 to 3 are the players.
demo-eotw-chat =
    0: The train stops between stations, and the lights go out.
    1: I hold up my phone. Is there a map of the tunnel?
    1: .r logic vs 1 looking for a way out
    0: Something is dragging itself along the next carriage.
    2: Forget the map. Help me with this door!
    2: .r vitality vs 1 push forcing the door
    0: The driver opens it from outside. He will not say what happened to his sleeve.
    3: It's all right, I know first aid. May I see?
    3: .r empathy vs 1 calming him down
    0: Before he can answer, his radio says your names.
demo-eotw-recap = Everyone is out of the train. The driver may have been bitten.

## Commands

command-eotw = The End of the World
command-eotw-test = Make a test; with no options, open the builder
command-eotw-test-option-helpers = Who helps, with commas between; each adds a die
command-eotw-ask = GM: ask for a test
command-eotw-attack = Attack someone
command-eotw-attack-option-target = A name. For a group's attack, also several with commas between, or all
command-eotw-attack-option-who = The attacker; or a group, such as Zombie, to attack as one
command-eotw-attack-option-helpers = Who helps, with commas between; each adds a die
command-eotw-sprint = Spend a turn sprinting
command-eotw-sprint-option-helpers = Who helps, with commas between; each adds a die
command-eotw-fight = The fight board
command-eotw-fight-option-who = Who starts, joins or leaves it: names or groups; at first, everyone standing
command-eotw-scene = GM: end the encounter, and let everyone check their wounds
command-eotw-npc = GM: add an NPC, whose sheet players cannot see
command-eotw-gear = Add, change, drop or hand over equipment
command-eotw-gear-option-dice = The dice that it gives, -4 to 2
command-eotw-gear-option-drawback = Negative dice that come with its positive ones, 0 to 4
command-eotw-gear-option-uses = Set its rounds or uses; with to or remove, how many
command-eotw-feature = GM: add or remove a feature
command-eotw-vote = GM: open the anonymous vote on new characters
command-eotw-vote-option-who = Only these, such as a late joiner; otherwise all who have had no vote
command-eotw-time = GM: move the calendar, and list the recovery tests due
command-eotw-advance = GM: record a character's advancement
command-eotw-rules = Show the house rules; a GM can set them
command-eotw-rules-option-cap = The highest characteristic at creation: 5 (the default) or 4
command-eotw-odds = Exact chances of success and of stress
command-stress = The End of the World: show or change stress
command-trauma = The End of the World: traumas
command-trauma-add = Add a trauma
command-trauma-remove = GM: remove a trauma
command-trauma-convert = Turn a category's stress into a trauma
command-trauma-convert-option-name = What the trauma is; the table can read this
command-trauma-treat = GM: treat one trauma or all of them, which starts their clocks
command-trauma-treat-option-who = One character, several, or all
command-trauma-treat-option-trauma = Which trauma; leave it out for all of them
command-trauma-recover = Roll a recovery test that is due
option-stat = The characteristic
option-value = A characteristic's value, with no sheet
option-plus = Extra positive dice
option-minus = Extra negative dice
option-push = Push yourself: one more die in each pool
option-using = Features, gear and traumas that apply, with commas between
option-category = Physical, mental or social
option-weapon = A weapon from the sheet, or unarmed; otherwise the one last chosen
option-amount = How much; a negative amount lowers it
option-mode = Whether resistance and armor apply
option-severity = 1 to 3
option-private = Only its owner can read its name
option-trauma = Which trauma
option-first = Which side goes first
option-stats = One number for all six characteristics, or six numbers
option-damage = Damage, 0 to 9
option-armor = Armor, 0 to 2
option-limit = The stress at which it drops: 9 unless given, 3 for a minor one
option-kind = Positive or negative
option-days = How many days pass
option-positive = The positive feature that the table chose
option-negative = The negative feature that the table chose
option-pool = What the positive pool starts from
eotw-features-short = Still short of a positive or a negative feature: { $categories }. `/char edit` can add them until your first test.
eotw-farewell-title = 🕯️ { $who }'s story ends here
eotw-farewell-help = Whenever you are ready, **Join** brings a new character.
