## Pictures

trouble-attach = 我在 { $channel } 沒有「**附加檔案**」權限，所以卡片不會附上圖片。請管理員開啟這個權限。
picture-too-big = 太大了：圖片最多 { $limit } MiB。
picture-unreadable = 這個檔案無法當成圖片讀取。請附上 PNG、JPEG、WebP 或 GIF。
picture-too-many-pixels = 這張圖片太大，無法開啟。請縮小到 { $most } 百萬像素（WebP 是 { $webp } 百萬）以內，每邊不超過 { $side } 像素。
pictures-full = 你的圖片會超過 { $limit } MiB。請先移除用不到的圖片再試一次。
me-exported-pictures = 這是你的圖片。

## Portraits

command-char-edit-option-portrait = 角色的頭像圖片
portrait = 頭像
button-remove-portrait = 移除頭像
deed-portrait = 🖼️ **{ $who }** 換了新頭像。
deed-portrait-removed = 🖼️ 移除了 **{ $who }** 的頭像。

## A cast's pictures

command-cast-option-picture = NPC、線索或遭遇的圖片
command-cast-option-for = 這是哪個 NPC、線索或遭遇的圖片
cast-picture-for-what = 請加上 `for:`，填入這張圖片所屬的 NPC、線索或遭遇的名稱。
cast-no-picture = **{ $name }** 還沒有圖片，可以用 `picture:` 附上。
cast-picture-of-npc = 這個 NPC 登場和發言時，大家會看到這個頭像。
cast-picture-of-handout = 這張圖片會和線索一起顯示。
cast-picture-of-encounter = 這場遭遇登場時會顯示這張圖片。
button-remove-picture = 移除圖片
cast-picture-removed = 已移除 **{ $name }** 的圖片。

## /say

command-say = 以角色的身分說一句話
command-say-option-text = 要說的話
command-say-option-who = 由誰發言；GM 會沿用這個角色，直到指定別人
what-speech = 發言
speech-headline = { $who } 發言
button-take-back = 收回
say-empty = 沒有內容可以說。請把要說的話填在 `text:`。
say-choose = 讓 NPC 發言
say-form-label = 要說什麼？
say-as-whom = 要由誰發言？請加上 `who:`，填入這一團的任何角色，或你的登場人物。
say-near-private = 這句話和你角色卡上保密的文字很像，所以我沒有貼出來：{ $words }
say-not-yours = 只有寫這句話的人或 GM 可以收回。
say-taken-back = 已收回。原本的內容是：
