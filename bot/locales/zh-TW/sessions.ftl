## Sessions

session-numbered = 第 { $number } 場
session-titled = 第 { $number } 場「{ $title }」
deed-session-started = 🎬 { $session }開始
deed-session-ended = 🌙 { $session }結束了
session-previously = **前情提要** · { $session }
session-heading-party = **隊伍**
session-came = **出席**：{ $who }
session-no-changes = 角色卡都和開場時一樣。
session-chat-included = 團錄會收錄這個頻道和公開討論串裡的對話。
session-chat-unheard = 團錄只會有擲骰和註解，不含對話：架設機器人的人沒有開啟 `MESSAGE_CONTENT`。
session-chat-unreadable = 團錄只會有擲骰和註解。要收錄對話，機器人在這裡需要「讀取訊息歷史」權限。
session-running = { $session }還沒結束。請先按下面的按鈕，或用 `/session end` 結束場次並留下前情提要。
no-session-running = 現在沒有進行中的場次，可以用 `/session start` 開始。想改剛才的前情提要，請先 `/undo` 再結束一次。
what-recap = 前情提要
button-whats-due = 待處理事項
button-end-session = 結束場次
command-session = 場次
button-replay = 團錄
button-advance = 升級
command-session-start = GM：開始今天的場次，並回顧目前的進度
command-session-start-option-title = 這一場的標題
command-session-end = GM：結束場次，並列出誰來了、有什麼變化
command-session-end-option-recap = 這一場發生了什麼；下一場開始時會當作前情提要

takeover-nobody-seated = 目前沒有人入座，所以帶角色加入的人都可以接手，角色還在等 GM 允許加入也沒關係。
