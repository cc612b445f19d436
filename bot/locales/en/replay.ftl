command-session-replay = Get a session as a story to read or post: the chat and the rolls, in order
command-session-replay-option-session = Which session. Leave it out for the latest

replay-thread = Thread { $number }
replay-no-sessions = This campaign has had no sessions. Leave `session` out for a replay of all of it.
replay-session-gone = That session is no longer in this campaign's record. Use `/session replay` for the latest.
replay-already-making = I am still making your last replay. Ask again when it has arrived.
replay-making = Making the replay…
replay-reading = Making the replay: { $count } messages read so far…
replay-ready = The replay of **{ $title }**. Open the `.html` file in a browser to read or print it; the `.md` file is for HackMD, and the `.bbcode.txt` file for a forum.
replay-part = Part { $number } of { $count }: one upload cannot hold it all.

replay-gap-asker = The chat is left out, because whoever asked for this may not read the channel's history. Someone with Read Message History here can get it with `/session replay`.
replay-gap-intent = The chat is left out, because the bot cannot read it. Its operator can turn on `MESSAGE_CONTENT`, and the bot needs Read Message History here. Then ask again: past sessions will have their chat too.
replay-gap-permission = The chat is left out, because the bot may not read it. Someone who manages the server can add the bot, and give it View Channel and Read Message History here. Then ask again.
replay-gap-limit = The earliest chat is left out: a replay holds its last { $limit } messages at most. All the rolls are here.
replay-gap-interrupted = The earlier chat, or all of it, is missing, because Discord did not send it in time. Ask again in a few minutes.
replay-pictures-named =
    { $count ->
        [one] One picture is only named, at its 📎: it did not fit, or could not be read.
       *[other] { $count } pictures are only named, each at its 📎: they did not fit, or could not be read.
    }
