## Sessions. History stores many of these keys with their arguments, so neither may be renamed or removed.

session-numbered = Session { $number }
session-titled = Session { $number }: { $title }
deed-session-started = 🎬 { $session }
deed-session-ended = 🌙 The end of { $session }
session-previously = **Previously** · { $session }
session-heading-party = **The party**
session-came = **Who came:** { $who }
session-no-changes = Every sheet is as it was at the start.
session-chat-included = The replay will include the chat in this channel and its public threads.
session-chat-unheard = The replay will hold rolls and notes, but no chat: whoever runs the bot has not turned on `MESSAGE_CONTENT`.
session-chat-unreadable = The replay will hold rolls and notes, but no chat until the bot has Read Message History here.
session-running = { $session } is still open. End it first, here or with `/session end`, which can take a recap.
no-session-running = No session is open. `/session start` begins one. To change the recap of one that has just ended, `/undo` and end it again.
what-recap = Recap
button-whats-due = What's waiting
button-end-session = End the session
command-session = One evening's play
button-replay = Replay
button-advance = Advance
command-session-start = GM: begin an evening's play, with where the story stands
command-session-start-option-title = A title for this session
command-session-end = GM: end the evening, with who came and what changed
command-session-end-option-recap = What happened, to be shown when the next session starts

takeover-nobody-seated = Nobody is seated, so whoever joins with a character can take over, even before it is admitted.
