## /me

language-now = Your private replies are in { $language }.
me-exported = Everything that is stored about you.
forget-confirm = Erase all your characters, casts, pictures, drafts and settings, and your traces in every table's log? This cannot be undone; `/me export` keeps a copy. Messages already posted in Discord stay there, but no later replay quotes yours.
forget-confirm-only-gm =
    ⚠️ You are the only GM of **{ $campaigns }**{ $more ->
        [0] {""}
       *[other] {" "}and { $more } more
    }. Once you are erased, any player seated there can take over, and see the secret rolls and the NPCs' sheets. To choose who, use `/campaign gm` there first; or end it with `/campaign end`.

    { forget-confirm }
forgotten = It is all erased.
forgetting = Your characters and settings are erased. I am now going through the logs, and will finish even if you leave or I restart.
deed-erased = An action shared with someone who has since erased their data.

## Confirm and Cancel

confirmation-canceled = Canceled. Nothing has changed.
