## 在聊天裡擲骰

chat-answer-for = 回覆 { $who }
line-ask-who = 由誰行動？
line-refused-for-npc = 沒辦法替 { $who } 這麼做。用 `/roll` 輸入同一句，就能私下看到原因。
post-too-many-lines = 這則訊息裡有 { $count } 次擲骰，上限是 { $limit } 次，所以都沒有擲。

## 一次擲好幾組，以及隨機選擇

notation-labeled = { $label } **{ $result }**
choice-among = 選項：{ $options }
choice-unreadable = 請給我 2 到 { $limit } 個選項，例如 `choice[左, 右]`。

## 暗骰

secret-for-gm = 在 { $channel } 擲的。按那裡卡片上的**更多**就能公開。
secret-not-yours = 這是暗骰。
