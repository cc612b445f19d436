## Pictures

trouble-attach = 我在 { $channel } 沒有「**附加檔案**」權限，所以卡片不會附上圖片。請管理員開啟這個權限。
picture-too-big = 太大了：圖片最多 { $limit } MiB。
picture-unreadable = 這個檔案無法當成圖片讀取。請附上 PNG、JPEG、WebP 或 GIF。
picture-too-many-pixels = 這張圖片太大，無法開啟。請縮小到 { $limit } 百萬像素以內再附上。
pictures-full = 你的圖片會超過 { $limit } MiB。請先移除用不到的圖片再試一次。

## /say

speech-headline = { $who } 發言
