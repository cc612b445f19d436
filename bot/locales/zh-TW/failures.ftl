## When something goes wrong

bug = 抱歉，我這邊出了問題。可以用 `/log show` 確認這個動作有沒有算數。回報時請附上這個代碼：`{ $reference }`
database-unavailable = 我現在連不上或寫不進資料庫，所以這個動作沒有儲存。請稍後再試。
database-unconfirmed = 儲存到一半時和資料庫斷線了。請用 `/log show` 確認這個動作有沒有算數。
restarting = 我正在重新啟動，請稍後再試。
too-fast = { $seconds } 秒內超過 { $requests } 個指令了，請稍等一下再試。
already-counted = 這個動作已經算過了，請看 `/log show`。
button-unknown = 我不認得這個按鈕，請改用指令。
button-settled = 這件事已經處理完或取消了。還有哪些待處理，請看 `/campaign show`。
button-other-table = 這是別團的按鈕。
button-not-yours = 這是別人的按鈕。
trouble-send = 我在 { $channel } 沒有「**傳送訊息**」權限，所以卡片只能跟著指令或按鈕貼出。請管理員開啟這個權限。
trouble-threads = 我在 { $channel } 沒有「**在討論串中傳送訊息**」權限，所以卡片只能跟著指令或按鈕貼出。請管理員開啟這個權限。
trouble-private-channel = { $channel } 是我看不到的私人頻道，所以沒辦法更新那裡的卡片。請在頻道設定把我加進去，並給我「**檢視頻道**」權限。
trouble-private-thread = { $channel } 是私人討論串，我不在裡面，所以沒辦法更新那裡的卡片。請在討論串裡提及（@）我一次，我就會加入。
trouble-locked = { $channel } 已經鎖定，我沒辦法在那裡貼出或更新卡片。請管理員解除鎖定。
trouble-archived = { $channel } 已經封存，我沒辦法更新那裡的卡片。到討論串裡發一則訊息就會重新開啟。
trouble-deleted = 原本放卡片的頻道已經被刪除了。資料都還在：到跑團的頻道用 `/campaign show`，就看得到角色和待處理的事。
trouble-automod = 伺服器的 AutoMod 擋下了 { $channel } 的一張卡片，可能是名字或註解的關係。動作仍然有效，可以用 `/log show` 查看。請換個說法，或請管理員把我設為例外。
trouble-no-access = Discord 不讓我在 { $channel } 貼出或更新卡片，但我的權限看起來都夠。請管理員看看我是不是被禁言或受到限制。
draft-how-follow-up = 請按**回答**。
