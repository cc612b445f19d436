command-session-replay = 取得一個場次的團錄：依序收錄對話與擲骰，可以直接閱讀或發表
command-session-replay-option-session = 哪個場次。不填就是最近的一場

replay-thread = 討論串 { $number }
replay-no-sessions = 這一團還沒有任何場次。不填 `session` 就能取得整團的團錄。
replay-session-gone = 這一團的紀錄裡已經沒有那個場次了。用 `/session replay` 可以取得最近的一場。
replay-already-making = 你上一份團錄還在製作中，收到之後再試一次。
replay-making = 正在製作團錄…
replay-reading = 正在製作團錄：已讀取 { $count } 則訊息…
replay-ready = 團錄：**{ $title }**。用瀏覽器打開 `.html` 檔就能閱讀或列印；`.md` 檔可以貼到 HackMD，`.bbcode.txt` 檔可以貼到論壇。
replay-part = 檔案太大，無法一次上傳：這是第 { $number } 部分，共 { $count } 部分。

replay-gap-asker = 這份團錄不含對話，因為要求的人沒有這個頻道的「讀取訊息歷史」權限。有這項權限的人可以用 `/session replay` 取得完整的團錄。
replay-gap-intent = 這份團錄不含對話，因為機器人讀不到。請架設者開啟 `MESSAGE_CONTENT`，機器人在這裡也要有「讀取訊息歷史」權限。之後再要求一次，過去的場次也會有對話。
replay-gap-permission = 這份團錄不含對話，因為機器人沒有權限讀取。請伺服器管理員把機器人加入伺服器，並給它這個頻道的「檢視頻道」和「讀取訊息歷史」權限，再要求一次。
replay-gap-limit = 最早的對話沒有收錄：一份團錄最多收錄最後 { $limit } 則訊息，擲骰則全部都在。
replay-gap-interrupted = Discord 沒有及時傳回訊息，所以缺少較早的對話，或是全部的對話。請過幾分鐘再試一次。
replay-pictures-named = 有 { $count } 張圖片放不下或無法讀取，只在 📎 處列出名稱。
