## What a sheet and /campaign show offer, and the pickers behind those buttons

home-more = Something else…
button-my-sheet = My sheet
button-open-sheet = Open a sheet
button-adjust-sheets = Adjust sheets
button-open-cast = Open the cast
button-start-session = Start a session
button-last-replay = Last session's replay
home-session-title = This session's title
home-may-be-empty = You can leave it empty
home-recap-hint = Shown when the next session starts. You can leave it empty
home-how-long = How long?
button-ask-roll = Ask for a roll
ask-whom = For { $who }
ask-only-some = Ask only some of them
button-make-secret = Make it secret
button-make-open = Make it open
button-add-note = Add a note
button-send-request = Ask them
button-lead-team = Lead a team
button-rest = Let the party rest
button-give-reward = Give a reward
home-hours =
    { $hours ->
        [one] 1 hour
       *[other] { $hours } hours
    }
button-open-vote = Open the vote
button-end-encounter = End the encounter, to check wounds
button-pass-days = Let days pass
button-treat = Treat traumas
button-treat-all = Treat them all
button-advance-party = Advance the characters
home-days =
    { $days ->
        [one] 1 day
       *[other] { $days } days
    }
