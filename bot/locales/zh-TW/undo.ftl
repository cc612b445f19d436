nothing-to-undo-in-thread = 這個討論串沒有可以復原的動作。請到做那個動作的地方用 `/undo`，或從 `/log show` 處理。
undo-made-in = { $action }（在 { $channel }）
undo-past-limit =
    請先騰出空位再復原。
    { too-many }
undo-handover-erased =
    交出或收下這件裝備的人已經刪除，復原可能讓裝備多出一份或消失。可以用角色卡上的**交給別人**調整，更早的動作可以從 `/log show` 處理。
    { $action }

alive-again = { $who } 又活過來了
alive-again-which = 你現在有不只一個活著的角色：{ $living }。改選之前，指令都算在 **{ $active }** 身上；不玩的角色可以用 `/char leave` 離場。
button-play-as = 使用 { $who }
