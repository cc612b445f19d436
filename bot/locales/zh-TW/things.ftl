what-things = 物品
things-stash = 共用
things-self-recorded = 自行登記
things-received = 來源：{ $shares }
things-too-few = **{ $who }** 的「{ $thing }」只有 { $count } 個。
things-uncounted = 「{ $thing }」沒有數量，不會用完。要開始計數，請直接設定，例如 `=3`。
things-gone = **{ $who }** 已經沒有那樣東西了。
things-full = **{ $who }** 已經有 { $limit } 樣物品，達到上限。請先丟掉一樣。
things-owner-drops = 只有 **{ $who }** 的玩家能丟掉「{ $thing }」。GM 可以用 `/risus reward` 的 `remove` 在這一桌禁用它。
things-give-self = 「{ $thing }」已經在 **{ $who }** 那裡了。請在 `to` 填別人。
things-give-dead = **{ $who }** 已經死亡，不能收下。請選別人。
things-give-whole = **{ $to }** 沒有可以補充的「{ $thing }」。請連同剩下的次數整件交出。
