## When something goes wrong

bug = Sorry, something went wrong on my side. `/log show` tells whether your action counted. If you report it, give this reference: `{ $reference }`
database-unavailable = I cannot reach or write to my database right now, so that was not saved. Please try again in a moment.
database-unconfirmed = I lost my database just as I was saving that. `/log show` tells whether it counted.
restarting = I am restarting. Please try again in a moment.
too-fast = That is more than { $requests } commands in { $seconds } seconds. Please wait a moment, then try again.
already-counted = That was already counted; see `/log show`.
button-unknown = I do not know that button. Try the command instead.
button-settled = That has already been settled or called off. `/campaign show` lists what is still waiting.
button-other-table = That button belongs to another table.
button-not-yours = That button is someone else's.
trouble-send = I lack the **Send Messages** permission in { $channel }, so cards there can only follow someone's command or tap. Someone who manages the server can grant it.
trouble-threads = I lack the **Send Messages in Threads** permission in { $channel }, so cards there can only follow someone's command or tap. Someone who manages the server can grant it.
trouble-private-channel = { $channel } is a private channel that I cannot see, so I cannot keep its cards current. Add me to it in the channel's settings, with **View Channel**.
trouble-private-thread = { $channel } is a private thread that I am not in, so I cannot keep its cards current. Mention me there once, and I am added.
trouble-locked = { $channel } is a locked thread, so I cannot post or change cards there. A moderator can unlock it.
trouble-archived = { $channel } is an archived thread, so I cannot change its cards. Any message there opens it again.
trouble-deleted = A channel that held this table's cards has been deleted. Nothing was lost: `/campaign show` at the table has the characters, and whatever waits.
trouble-automod = This server's AutoMod blocked a card in { $channel }, perhaps for a name or a note on it. The action still counts, and `/log show` has it. Change the wording, or ask a moderator to exempt me.
trouble-no-access = Discord refused a card in { $channel }, though I seem to have the permissions that I need. Someone who manages the server can check whether I am timed out or restricted there.
draft-how-follow-up = Press **Answer**.
