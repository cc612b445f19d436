## Pictures

trouble-attach = I lack the **Attach Files** permission in { $channel }, so cards there go without their pictures. Someone who manages the server can grant it.
picture-too-big = That is too big: a picture may be at most { $limit } MiB.
picture-unreadable = I can't read that as a picture. Attach a PNG, JPEG, WebP or GIF.
picture-too-many-pixels = That picture is too large to open. Shrink it to at most { $most } megapixels ({ $webp } for WebP) and { $side } pixels a side.
pictures-full = Your pictures would take more than { $limit } MiB. Remove one that you no longer need, and try again.
me-exported-pictures = Your pictures.

## Portraits

command-char-edit-option-portrait = A picture of the character's face
portrait = Portrait
button-remove-portrait = Remove portrait
deed-portrait = 🖼️ **{ $who }** has a new portrait.
deed-portrait-removed = 🖼️ **{ $who }**'s portrait was removed.

## A cast's pictures

command-cast-option-picture = A picture for an NPC, a handout or an encounter
command-cast-option-for = The NPC, handout or encounter whose picture it is
cast-picture-for-what = Add `for:` with the name of the NPC, handout or encounter that this picture is of.
cast-no-picture = **{ $name }** has no picture. Attach one with `picture:`.
cast-picture-of-npc = The table sees this face when they come in, and when they speak.
cast-picture-of-handout = This picture is shown with the handout.
cast-picture-of-encounter = This picture is shown when you bring the encounter in.
button-remove-picture = Remove picture
cast-picture-removed = The picture of **{ $name }** was removed.

## /say

command-say = Say a line in a character's voice
command-say-option-text = What they say
command-say-option-who = Who speaks. A GM stays that speaker until they name another
what-speech = What is said
speech-headline = { $who } speaks
button-take-back = Take back
say-empty = There is nothing to say. Put the words in `text:`.
say-choose = Speak as
say-form-label = What do they say?
say-as-whom = Who is speaking? Add `who:` with anyone at the table or in your cast.
say-near-private = This is close to private text on your sheet, so I did not post it: { $words }
say-not-yours = Only whoever wrote that line, or a GM, can take it back.
say-taken-back = Taken back. It read:
