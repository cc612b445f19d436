choice-luck = 運氣
help-luck = `/luck try` 擲一顆骰子：4 以上成功，失敗則失去一點運氣。
luck-commands = `/luck try` 或 `/luck fight`

command-luck = 運氣
command-luck-try = 試試運氣
command-luck-fight = GM：開始戰鬥

luck-luck = 運氣
luck-left = 運氣 { $luck }
luck-out = 運氣用盡
luck-run-out = { $who } 已經沒有運氣了。
luck-not-a-sheet = 第一行寫名字，第二行寫 `Luck 3`。

demo-luck-ideas = `/luck try`、`/luck fight`
demo-luck-sheet-1 =
    阿福
    Luck 3
demo-luck-sheet-2 =
    小吉
    Luck 3
demo-luck-sheet-3 =
    阿旺
    Luck 3
