## Pictures

picture-unreadable = 這個檔案無法當成圖片讀取。請附上 PNG、JPEG、WebP 或 GIF。
picture-too-many-pixels = 這張圖片太大，無法開啟。請縮小到 { $limit } 百萬像素以內再附上。
pictures-full = 你的圖片會超過 { $limit } MiB。請先移除用不到的圖片再試一次。

## /say

speech-headline = { $who } 發言
