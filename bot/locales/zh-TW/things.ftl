what-things = 物品
things-stash = 共用
what-stash = 共用的物品數
things-gifts = 誰給了什麼
things-self-recorded = 玩家自行登記
things-received = 取得紀錄：{ $shares }
things-share-given = { $who } 給過 { $count } 個
things-share-stash = 從共用拿過 { $count } 個
things-share-own = 玩家自行登記過 { $count } 個
things-too-few = **{ $who }** 的「{ $thing }」只有 { $count } 個。
things-held-already = **{ $who }** 已經有「{ $things }」了。要再多拿，請加上數量，例如 `x2`。
things-uncounted = 「{ $thing }」沒有數量，不會用完。要開始計數，請直接設定，例如 `=3`。
things-gone = **{ $who }** 已經沒有那樣東西了。
things-full = **{ $who }** 已經有 { $limit } 樣物品，達到上限。請先丟掉一樣。
things-owner-drops = 只有 **{ $who }** 的玩家能丟掉「{ $thing }」。GM 可以用 `/risus reward` 的 `remove` 在這一團禁用它。
things-give-self = 「{ $thing }」已經在 **{ $who }** 那裡了。請在 `to` 填別人。
things-give-dead = **{ $who }** 已經死亡，不能收下。請選別人。
things-give-whole = **{ $to }** 沒有可以補充的「{ $thing }」。請連同剩下的次數整件交出。
things-give-as-it-is = `to` 是把東西原樣交出去，只能搭配 `who` 和 `uses`。GM 要發新的東西給別人，請用 `who`。
things-give-how-many = 請在 `uses` 填每個人拿幾個。
things-nothing = **{ $who }** 沒有可以這樣做的東西。
things-undo-moved-on =
    那樣東西後來在別團用掉、改過或交給別人了，現在復原會讓它多出一份或消失。請先在那一團復原。
    { $action }
things-self-recorded-list = 玩家自行登記：{ $things }
risus-refills = 每團補回 { $uses } 次

things-deed-changed = 🎒 **{ $who }** 的物品有變動。
things-deed-used = 🎒 **{ $who }** 用了「{ $thing }」。
things-deed-dropped = 🎒 **{ $who }** 丟掉了「{ $things }」。
eotw-deed-gave = 🎒 **{ $who }** 把「{ $gear }」交給 **{ $to }**。

button-use = 使用
button-use-one = 用掉一個
button-use-several = 用掉 { $count } 個
button-give = 交給別人
button-drop = 丟掉
button-take = 拿取
button-take-from-stash = 從共用拿取
button-put = 放進共用
things-ask-use = { $who } 要用什麼？
things-ask-give = { $who } 要把什麼交給誰？
things-ask-drop = { $who } 要丟掉什麼？
things-ask-take = 誰要從共用拿什麼？
things-ask-put = { $who } 要把什麼放進共用？
things-give-at-once = 按下名字就會交出去。
things-how-many = 幾個？
things-all = 全部 { $count } 個

command-eotw-gear-option-name = 一樣或好幾樣，例如：泡麵x5、斧頭（傷害3）
command-eotw-gear-option-who = 一個或多個角色，用逗號隔開；或填「全員」、「共用」
command-eotw-gear-option-to = 交給這個角色，或填「共用」
command-risus-reward-option-name = 一樣或好幾樣，例如：硬幣x5、護身符（+1）
command-risus-reward-option-uses = 可以用幾次，不填就是不限；搭配 to 或 remove 時是數量
command-risus-reward-option-to = 交給這個角色，或填「共用」
command-risus-reward-option-refills = 每次開團都會補回次數
