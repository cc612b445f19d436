## Rolls in chat

chat-answer-for = For { $who }
line-ask-who = Who does it?
line-refused-for-npc = I can't do that for { $who }. Give the same line to `/roll` to see why in private.
post-too-many-lines = That post has { $count } rolls, and the limit is { $limit }. I rolled none of them.

## Several rolls, and choices

notation-labeled = { $label } **{ $result }**
choice-among = One of: { $options }
choice-unreadable = Give me 2 to { $limit } things to choose from, as in `choice[left, right]`.

## Secret rolls

secret-for-gm = Rolled in { $channel }. **More**, on its card there, can reveal it.
secret-not-yours = That roll is secret.
