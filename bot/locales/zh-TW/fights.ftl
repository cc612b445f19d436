button-someone-else = 其他角色
button-remove-attack = 移除這次攻擊

fight-no-targets = 這場戰鬥裡沒有這樣的目標還站著。要攻擊沒參戰的角色，請寫出完整的名稱。
fight-nobody-rests = 所有玩家角色都在別處戰鬥。還是要休息的話，請用 `who` 指定。

deed-fight-withdrew = 撤退：{ $who }
deed-fight-put-out = 由 GM 裁定退出：{ $who }
deed-fight-npcs-withdrew = 撤退而離場：{ $who }
deed-fight-npcs-put-out = 由 GM 裁定退出而離場：{ $who }
deed-fight-staying = 還在場上：{ $who }
