command-adjust = 用一行調整特徵、壓力和物品，例如：安安 繃帶+2 敏捷=4
command-adjust-option-changes = 先寫誰，再寫調整什麼：+2、-1、=3、+1d3 或「回滿」
command-stress-option-change = 用來代替 amount：+2、-1、=0、+1d3 或 max
what-changes = 一行裡的調整數
button-new-item = 新增物品
button-new-trait = 新增特徵
button-the-trait = 特徵
button-the-item = 物品
button-keep = 保留

adjust-form-label = 先寫誰，再寫調整什麼
adjust-hint-risus = 阿良 劍術-1 料理 回滿；全員 硬幣+1
adjust-hint-eotw = 全員 罐頭-1 精神壓力+2；安安 繃帶+2
# 建議選項會把這些字放進句子，所以必須是 adjust.toml 或其他字表裡有的字。
adjust-word-all = 全員
adjust-word-stash = 共用
adjust-word-max = 回滿
adjust-characteristic = { $name }
adjust-track = { $name }壓力

adjust-deed = **{ $who }** 有了變動。
adjust-lacks = { $who } 沒有{ $what }，所以略過。
adjust-holds-here = 上限的變動只在這一團有效。角色的玩家可以按**保留**，永久留下。
adjust-deed-kept = **{ $who }** 永久保留了這次變動。
adjust-owner-keeps = 只有該角色的玩家可以保留這次變動。
adjust-changed-again = **{ $who }** 的這一項後來又改過了，不能從這張卡片保留。

adjust-on-no-sheet = **{ $who }** 沒有「{ $what }」。你的意思是？
adjust-reason = 📝 { $reason }
adjust-new-items = **新增物品**會一次加入：{ $names }。
adjust-trait-or-thing = 「{ $what }」既是特徵也是物品。你指的是哪一個？
adjust-up-or-down = 「{ $text }」是要加，還是要減？
adjust-question-title = 待確認的調整
adjust-nothing-yet = 目前還沒有任何改變。
adjust-along-with = 回答之後，也會一併調整：{ $parts }

adjust-usage = 請先寫誰，再寫調整什麼，例如 `安安 繃帶+2 敏捷=4`。
adjust-gift-usage = 要給東西，請寫出角色的全名和數量，例如 `給安安 2個繃帶`。
adjust-retracted = 「{ $word }」像是要收回前面的內容，所以我什麼都沒改。請只寫要調整的部分。
adjust-no-change = 「{ $text }」沒有寫要調整多少，所以我什麼都沒改。請在後面加上 `-1`、`+2`、`=3`、`+1d3` 或 `回滿`。
adjust-needs-what = 「{ $text }」沒有寫要調整什麼。請寫上特徵、哪一類壓力或物品，也可以寫 `全部特徵`、`全部壓力`。
adjust-no-max = { $what }沒有上限。請直接設定數量，例如 `=6`。
adjust-bad-part = 「{ $part }」有問題，所以我什麼都沒改。{ $reason }
adjust-amount-or-change = `amount` 和 `change` 只能填一個。
adjust-refused-for-npc = 我什麼都沒改。請改用 `/adjust` 送出同一句，我才能私下說明 **{ $who }** 的角色卡。
adjust-not-in-public = 我什麼都沒改。請改用 `/adjust` 送出同一句，我才能私下說明原因。
