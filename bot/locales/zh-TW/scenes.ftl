## Handouts and random tables

handout-title = 📜 { $name }
table-title = 🎲 { $name }
button-show-everyone = 給所有人看
button-show-some = 只給部分人看
button-read = 閱讀
button-handouts = 線索
button-draw = 抽
handout-choose = 出示線索
handout-preview = 目前只有你看得到。
handout-needs-table = 要出示這份線索，請到你擔任 GM 的團裡開啟。
handout-whom = 要給誰看？其他人只會知道誰拿到了線索。
handout-several = 一次給好幾個人
handout-shown = 已出示 **{ $name }**。用 `/undo` 可以收回。
handout-shown-already = 這份線索剛剛已經出示了。想再出示一次，請重新選擇。
handout-reader-left = 你選的人當中有人已經離席了，請重新選擇線索。
handout-taken-back = 這份線索已經收回了。
handout-not-yours = 這份線索是給別人的。
handouts-none = 你在這一團還沒有拿到線索。
handouts-listed = 你拿到的所有線索，由新到舊。
table-which = 你有好幾張同名的隨機表。要抽哪一場遭遇的？
table-which-in-chat = 你有好幾張同名的隨機表，請用 `/roll` 私下選一張。
table-taken = 那樣東西已經不在了。
table-no-taker = 你在這一團沒有可以拿取的角色。
cast-changed = 這張卡片顯示之後，內容已經改過了。請用 `/cast` 重新開啟那場遭遇。
cast-talkers = 💬 這些人只會說話：{ $who }。
cast-no-entries = 隨機表的項目要寫在冒號後面，例如 `? 抽屜：鑰匙、蠟燭、沒有`。
cast-name-twice = 這場遭遇上面已經有同名的了。
what-entries = 隨機表的項目數
what-handouts = 一場遭遇的線索數
what-random-tables = 一場遭遇的隨機表數

## History stores these keys with their arguments.

deed-scene = 場景轉換。
deed-handed = 📜 **{ $who }** 拿到了一份線索。
deed-took-drawn = **{ $who }** 拿走了{ $item }。
