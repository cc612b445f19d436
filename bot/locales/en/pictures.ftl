## Pictures

trouble-attach = I lack the **Attach Files** permission in { $channel }, so cards there go without their pictures. Someone who manages the server can grant it.
picture-too-big = That is too big: a picture may be at most { $limit } MiB.
picture-unreadable = I can’t read that as a picture. Attach a PNG, JPEG, WebP or GIF.
picture-too-many-pixels = That picture is too large to open. Shrink it to under { $limit } megapixels, and attach it again.
pictures-full = Your pictures would take more than { $limit } MiB. Remove one that you no longer need, and try again.

## /say

speech-headline = { $who } speaks
