nothing-to-undo-in-thread = There is nothing to undo in this thread. Use `/undo` where the action was made, or find it in `/log show`.
undo-made-in = { $action } (in { $channel })
undo-past-limit =
    Make room first, and then undo it.
    { too-many }
undo-handover-erased =
    The other side of that handover has been erased, so undoing it could copy or lose the piece. **Give** on a sheet can move it, and `/log show` reaches earlier actions.
    { $action }

alive-again = { $who } is alive again
alive-again-which = You now have more than one living character: { $living }. Commands go to **{ $active }** until you choose another, and `/char leave` takes one off the table.
button-play-as = Play { $who }
