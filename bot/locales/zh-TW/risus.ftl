## The game

choice-risus = 酒吧Risus
risus-commands = `/risus roll`、`/pump` 或 `/team`
choice-bonus = 加骰
choice-reroll = 重骰
choice-other = 由 GM 判斷
choice-any = 任一特徵歸零
choice-all = 所有特徵歸零
button-defend = 防禦
button-defend-for-me = 自動防禦
button-heal = 治療
button-withdraw = 撤退
button-reroll = 重骰
button-team-up = 協力行動
button-leave-team = 退出協力
button-choose = 選擇
what-traits = 特徵數
what-trait-dice = 一個特徵的骰數
what-creation-dice = 創角的骰數
what-helper-face = 協力者成功的骰面
what-pump = 泵骰的骰數
what-hours = 小時數
what-items = 獎勵道具數
what-item-bonus = 道具的加骰數
what-uses = 使用次數

## Sheets

risus-trait-line = **{ $trait }** { $current }/{ $dice }
risus-summon = 召喚生物
risus-out = 已退場
risus-default-line = 預設防禦：{ $trait }
risus-best-trait = 骰數最多的特徵
risus-heading-items = **獎勵道具**
risus-bonus-dice = +{ dice }
risus-uses = 剩 { $uses } 次
risus-unlimited = 不限次數
risus-barred = 本團禁用
risus-granted-by = 來自「{ $campaign }」的 GM { $gm }
risus-field-traits = 特徵（一行一個）
section-sheet = 角色卡
form-description = 描述：
form-summon = 召喚
form-traits = 特徵：
form-rewards = 獎勵道具：
form-reroll = 重骰
form-other = 其他
form-uses = 次數
form-refills-once = 每團一次
form-refills = 每團#次
form-source = 來源：
ask-description = 怎麼描述這個角色？
guide-description = 一兩句就好：是什麼人、為什麼來到酒吧。也可以輸入 `略過`。
example-description = 路過酒吧的見習召喚師
ask-traits = 角色有哪些特徵？
guide-traits = 特徵是角色的身分或本事，例如職業、絕活或見聞。把 { $dice } 顆骰子分給最多 { $traits } 個特徵，每個最多 { $cap } 顆。也可以只寫名稱，再用按鈕選骰數。
example-traits = 浪人劍客5、輕功4、廚藝3、打聽消息3
marks-traits = 標記哪些是召喚生物
risus-dice-spent = 已用 { $total }／{ $limit } 顆骰，還剩 { $left } 顆。
risus-under-dice = 可以用 { $limit } 顆骰，這個角色只用了 { $total } 顆。
risus-over-dice = 總共 { $total } 顆骰，比上限 { $limit } 顆多了 { $over } 顆。
risus-over-traits = 有 { $count } 個特徵，這一團的上限是 { $limit } 個。
risus-over-cap = { $trait }有 { $dice } 顆骰，這一團的上限是 { $limit } 顆。
risus-no-traits = 找不到特徵。請把每個特徵和骰數寫在括號裡：`[浪人劍客3] [輕功5]`。
risus-trait-dice = { $trait }有 { $dice } 顆骰，但一個特徵只能有 1 到 { $limit } 顆。
risus-trait-needs-a-die = { $trait }至少要有 1 顆骰。
risus-trait-twice = { $trait }重複出現了。
risus-read-trait = 看不懂「{ $text }」這個特徵。請依序寫名稱、骰數和註解：`[機械維修3]會修各種機器`。
risus-read-no-name = 找不到姓名：「{ $text }」看起來是特徵。請在角色卡開頭加一行，例如 `姓名：露娜`。
risus-read-kept = 📝 已放進描述：「{ $text }」
risus-read-kept-in-note = 📝 已當成{ $trait }的註解：「{ $text }」
risus-read-left-out = 📝 寫在名字上方，沒有收進角色卡：「{ $text }」
risus-read-ask-trait = 「{ $text }」是描述的一部分嗎？如果它是特徵，我看不出骰數，請寫成 `[機械維修3] 什麼都能修`。
risus-read-ask-name = 「{ $name }」是完整的名字嗎？角色卡連成了一行，看不出名字到哪裡為止。讓名字自己一行就不會弄錯。
risus-read-more-notes = 📝 另外還有 { $count } 行也是如此。
risus-read-digits = 「{ $text }」裡哪個數字才是骰數？請在骰數前面空一格，並寫成整數：`特務007 4`。
risus-read-one-or-two = 「{ $text }」是一個特徵還是好幾個？好幾個請用頓號隔開，一個請加上括號：`[第7小隊隊長3]`。

## Changes. History stores these keys with their arguments, so neither may be renamed or removed.

risus-full-dice = { $trait }的上限
risus-uses-of = { $item }的次數
risus-change-out = **退場**
risus-change-knocked-out = **倒下**
risus-change-back = 回到場上
risus-change-summon = { $trait }是召喚生物
risus-change-not-summon = { $trait }不是召喚生物
risus-change-note = 改了{ $trait }的註解
caused-by-pump = { $change }（泵）
caused-by-hit = { $change }（被命中）
caused-by-heal = { $change }（治療）
caused-by-fight-end = { $change }（戰鬥結束）
caused-by-last-use = { $change }（用完了）
risus-deed-recovers = 💚 **{ $who }** 回復了特徵骰。
risus-deed-takes-hit = 💥 **{ $who }** 吃下了這一擊。
risus-deed-leads = **{ $who }** 發起協力行動。
risus-deed-leaves-team = **{ $who }** 退出了協力行動。
risus-deed-team-canceled = **{ $who }** 的協力行動取消了。
risus-deed-defends = **{ $who }** 選好防禦了。
risus-deed-attack-canceled = **{ $who }** 的攻擊取消了。
risus-deed-default = **{ $who }** 之後會直接用「{ $trait }」防禦。
risus-deed-default-cleared = **{ $who }** 之後每次防禦都會自己選。
risus-deed-withdraws = **{ $who }** 撤退了。
risus-deed-placed = **{ $who }** 分配了骰子。
risus-deed-rest = 💤 **{ $who }** 休息了 { $hours } 小時。
risus-deed-granted = 🎁 **{ $who }** 得到獎勵道具：{ $summary }
risus-deed-recorded = 🎁 **{ $who }** 自行登記了獎勵道具：{ $summary }
risus-deed-another-item = **{ $who }** 已經有同名的道具，新的這個是「{ $item }」。
risus-deed-dropped = **{ $who }** 丟掉了{ $item }。
button-reward = 發獎勵
button-name-the-item = 填寫道具
risus-reward-title = 🎁 發獎勵
risus-reward-who = 要發給誰？
risus-reward-for = **{ $who }** 每人一份。
risus-reward-nobody = 請至少勾選一個角色。
risus-reward-name = 道具名稱
risus-reward-effect = 效果
risus-reward-effect-hint = +1、+2 或重骰；不填就是由 GM 判斷
risus-reward-uses-hint = 不填就是不限
risus-reward-unread = 看不懂「{ $typed }」。效果請填 `+1`、`+2` 或 `重骰`，使用次數請填 `3` 這樣的數字，其他內容請寫在註解。
risus-deed-barred = **{ $who }** 的{ $item }在這一團禁用。
risus-deed-allowed = **{ $who }** 的{ $item }可以再使用了。
risus-rules-creation = 創角：{ $dice } 顆骰，最多 { $traits } 個特徵，每個最多 { $cap } 顆
risus-rules-helpers = 協力者 { $face } 以上算成功
risus-rules-out = { $when }就倒下

## Rolls

risus-no-trait = 無適用特徵
risus-meets =
    { $difficulty ->
        [1] 過得了難度 1
       *[other] 難度 { $difficulty } 以下都過
    }
risus-counts = { $face } 以上算成功
risus-counts-six = 只有 { $face } 算成功
risus-part-pump = 泵
risus-part-bonus = 加減骰
risus-part-targets = 多重目標
risus-request = 🎲 請判定 · 難度 { $difficulty }
risus-teamwork = 🤝 協力行動
risus-team-of = { $who } 的協力行動
risus-team-chance = 通過難度 { $difficulty } 的機率：{ $chance }
risus-team-help = 按**幫忙**加入。由 { $who } 或 GM 按**擲骰**。
risus-team-complete = 沒有其他玩家可以幫忙了。由 { $who } 或 GM 按**擲骰**。
risus-another-team = **{ $leader }** 已經發起了另一個協力行動。如果是想加入，請**取消**新的這個，再到原本那張卡片按**幫忙**。
risus-team-stuck = **{ $who }** 原本的選擇已經不能用了，請按**幫忙**重新選。
risus-leader = 代表
risus-helper = 協力者
risus-hit = 💥 { $who } 命中 { $target }（{ $attack } 比 { $defense }）
risus-defended = 🛡️ { $who } 被 { $target } 擋下了（{ $attack } 比 { $defense }）
risus-tied = 🛡️ { $who } 被 { $target } 擋下了（{ $attack } 比 { $defense } 平手）
risus-hits-several = 💥 { $who } 命中 { $targets }
risus-hits-nobody = 🛡️ { $who } 的攻擊全被擋下了
risus-group-attacks = { $who } 攻擊 { $targets }
risus-group-hits = 💥 { $who } 攻擊 { $attacks } 次，命中 { $hits } 次
risus-group-stopped = 目標已經倒下，其餘 { $count } 次攻擊不擲
risus-group-waits = ⚔️ { $who } 攻擊 { $targets }
risus-correct-each-hint = 填一個數字，每次擲骰都套用：+1 或 -1
risus-was-hit = 💥 **{ $who }**
risus-blocked = 🛡️ **{ $who }**
risus-attacks = ⚔️ { $who } 攻擊 { $targets }
risus-led-by = 代表：{ $who }
risus-item-for-gm = { $item }（由 GM 判斷）
risus-reroll-used = 用了{ $item }重骰
risus-nothing-to-restore = 💚 { $who } 治療 { $patient }，但沒有需要回復的骰子
risus-heal-failed = ❌ { $who } 沒能治好 { $patient }
risus-attack-ready = 防禦都選好了，請按**擲骰**。
risus-waits-for-roll = ⏳ { $who } 的攻擊還在等人按**擲骰**
risus-defend-your-own = 那是別人要防禦的攻擊。**{ $who }** 還沒防禦的是 { $attacker } 的攻擊。
risus-attack-stuck = { $who } 已經沒辦法這樣攻擊了。請**取消**後重新攻擊。
risus-attack-void = 這次攻擊作廢了：戰鬥已經結束，或攻擊方、目標不在場上。
risus-heals = { $who } → 治療 **{ $patient }**
risus-restores = 💚 { $who } 治療 { $patient }，回復 { $dice } 顆骰
risus-place-healing = { $who }：要回復哪個特徵？還有 { $dice } 顆
risus-place-hit = { $who }：哪個特徵要少一顆骰？
risus-place-hits = { $who } 被命中 { $dice } 次：下一顆骰要扣哪個特徵？
risus-which-reroll = 要用哪個道具重骰？
risus-correct-dice = 增減骰數：{ $who }
risus-correct-others-hint = 依序每人一個數字：+1 0 -1
risus-correct-count = 最後一格要依序每人填一個數字，共 { $count } 個。

## The picker

risus-purpose-check = 判定
risus-purpose-lead = 擔任代表
risus-purpose-help = 擔任協力者
risus-purpose-attack = 攻擊
risus-purpose-defend = 防禦
risus-purpose-heal = 治療
risus-pick-pump = 要先泵骰嗎？
risus-pick-items = 要用獎勵道具嗎？
risus-pick-difficulty = 要設難度嗎？
risus-no-difficulty = 不設難度
risus-tap-a-trait = 點一個特徵
risus-defends-against = { $who } 防禦 { $attacker } 的攻擊
risus-defends-unasked = **{ $who }** 之後會直接用骰數最多的特徵防禦。要更改或清除，請用 `/risus defense`。
risus-tends = { $who } 治療 { $targets }
risus-pump-leaves = 點哪個就扣哪個：{ $traits }
risus-one-more-hit = ⚠️ { $traits } 再被命中一次就倒下。
risus-several-hits = ⚠️ 你要擋 { $attacks } 次攻擊：用 { $traits } 防禦可能會倒下。
risus-pump-by =
    { $dice ->
        [0] 不泵骰
       *[other] 泵骰 { $dice } 顆
    }
risus-chance-at = % 是通過難度 { $difficulty } 的機率
risus-chance-against = % 是對上 { $dice } 顆骰的勝率
risus-chance-of-one = % 是至少一顆成功骰的機率

## 一句話擲骰時的提問

risus-line-attacks-whom = 要攻擊誰？
risus-line-heals-whom = 要治療誰？
risus-line-helps-whom = 要加入誰的協力行動？
risus-line-which-trait = 要用哪個特徵？
risus-line-no-attack-waits = 現在沒有攻擊在等 **{ $who }** 防禦。
risus-line-no-team = 現在沒有 **{ $who }** 能加入的協力行動。可以用 `/team` 發起。
risus-line-not-secret = 攻擊、防禦和協力行動都要公開擲骰。你要的是哪一種？
risus-line-no-difficulty = 只有判定才有難度。你要的是哪一種？

## Refusals

risus-trait-gone = **{ $who }** 已經沒有{ $trait }這個特徵了。
risus-trait-unknown = { $reason }沒有適用的特徵，就填「無」。
risus-trait-empty = **{ $who }** 的{ $trait }已經歸零，不能擲骰。請換個特徵，或用無適用特徵。
risus-above-full = { $trait }的上限是 { $dice } 顆骰。要提高上限，請在後面寫 `上限+1`，或在 `/trait` 加上 `full:True`。
risus-pump-needs-trait = 無適用特徵時不能泵骰。
risus-pump-impossible = { $trait }只剩 1 顆骰，不能泵骰。
risus-pump-too-much = { $trait }有 { $dice } 顆骰，最多只能泵 { $most } 顆。
risus-pool-empty = 這樣骰池只剩 { $size } 顆，但至少要 1 顆才能擲。請再加 { $short } 顆以上。
risus-too-many-targets = 每多一個目標就少一顆骰，這樣會沒有骰子可擲。最多攻擊 { $most } 個目標，或試試泵骰。
risus-dice-stand-alone = `dice` 是不用角色卡的擲骰，不能和 `trait`、`pump` 或 `item` 一起用。
risus-heal-needs-trait = 治療必須使用還有骰子的特徵。
risus-is-out = **{ $who }** 已經退場，要等戰鬥結束、休息過，或由 GM 用 `/char status` 叫回場上。
risus-not-in = 你沒有還在戰鬥中的角色。
risus-withdraw-confirm = 要讓 **{ $who }** 撤退嗎？要等戰鬥結束、休息過或 GM 用 `/char status` 叫回才能回來。
risus-withdraw-ends-attack = 還沒擲骰的攻擊，這個角色的部分也會取消。
risus-end-confirm = **{ $who }** 的攻擊還沒擲骰。要取消它並結束戰鬥嗎？
risus-leader-only = 只有代表 **{ $who }** 或 GM 可以這麼做。
risus-answers-once = 每個角色只能回應一次判定，這個角色已經擲過或被略過了。
risus-helps-instead = 這次判定已經由 **{ $leader }** 擔任代表，所以 **{ $who }** 當協力者。不想參加可以按**退出協力**。
risus-not-in-team = 你的角色不在這次協力行動裡。
risus-last-in-team = 協力行動只剩 **{ $who }** 了，按**取消**就能解散。
risus-request-has-team = 這次判定已經有另一組協力行動了，請先**取消**那一組。
risus-no-default = **{ $who }** 沒有預設防禦。填入 `trait` 就能設定。
risus-item-gone = 那個道具已經用完或丟掉了，可能是在別的團。
risus-item-spent = { $item }的次數已經用完了，可能是在別的團用掉的。
risus-item-barred = { $item }在這一團禁用。
risus-item-is-reroll = { $item }是擲骰之後才用的：請按卡片上的**重骰**。
risus-bonus-needs-effect = { $item }有加骰數，效果必須是「bonus」（加骰）。
risus-npc-no-items = NPC 沒有獎勵道具，請改在擲骰時填 `bonus`。
risus-no-reroll = 你沒有能用在這次擲骰的重骰道具。
risus-reroll-late = 來不及重骰了，因為之後又發生了：{ $action }

## Hints for the GM

risus-hint-difficulty = 💡 難度 4 以上連 5 顆骰都很難通過。平常用 1，考驗專家用 2，英雄級才用 3。
risus-hint-enemy-dice = 💡 敵人的特徵超過 6 顆骰會很難打。想讓頭目撐久一點，不如多給幾個 2–3 顆骰的防禦用特徵。
risus-hint-boss = 💡 頭目多帶幾個 2–3 顆骰的防禦用特徵，打起來比較精彩。
risus-hint-npc-pump = 💡 NPC 的泵骰最好留給關鍵時刻。
risus-hint-helpers = 💡 這樣協力行動會容易很多：平均每兩顆骰就有一顆成功骰。調高難度時，小心別逼得大家非合作不可。

## Odds

risus-odds-check = 難度 { $difficulty }：{ $chance }
risus-odds-hit = 對上 { $dice } 顆骰的命中率：{ $chance }
risus-odds-pump = 泵骰 { $dice } 顆：**{ $chance }**（+{ $gain }）
risus-odds-by-difficulty = 圖：各難度的通過機率
risus-odds-by-pump = 圖：泵骰幾顆時的命中率
risus-odds-how-many = 要算幾顆骰的機率？
risus-odds-either = 對抗沒有難度，`difficulty` 和 `against` 請只填一個。

## Help. Tests run every example.

help-risus =
    ⚖️ 代表玩家規則沒寫、由本機器人補上的判例。
    {""}**判定** `/risus roll dice:4 difficulty:2`
    擲特徵的骰子，數有幾顆 4、5、6，達到難度就過。無適用特徵時擲 1 顆，只算 5、6。
    {""}**泵骰** `/pump extra:1`
    這次多借幾顆骰，擲完特徵就少幾顆，至少要留 1 顆。⚖️ 擲骰前宣告，失敗也要付。
    {""}**協力行動** `/team difficulty:3`
    代表算 4 以上，協力者算 5 以上，成功骰加在一起。
    {""}**攻擊** `/risus attack`
    雙方各選特徵，攻方成功骰較多才命中，防禦的特徵少 1 顆；平手算擋下。每多一個目標少擲 1 顆。⚖️ 有特徵歸零就倒下。
    {""}**召喚生物**
    召喚特徵歸零不會讓你倒下，但你倒下或撤退時它會少 2 顆。⚖️ 哪些是召喚由玩家自己標記。
    {""}**治療** `/risus heal`
    每顆 6 回復一顆骰。⚖️ 由傷者分配。
    {""}**休息** `/risus rest hours:1`
    一小時每個特徵回復 1 顆，八小時全滿。⚖️ 每滿一小時都算。
    {""}**獎勵道具** `/risus reward name:護身符 bonus:1`
    可以加骰或重骰，每一團都能用。⚖️ 重骰會收回第一次的後果。

## The practice table

demo-risus-ideas = 試試 `/pump`、`/risus attack`、`/help`。
demo-risus-sheet-1 =
    姓名：阿良
    描述：為了酒錢什麼都肯做的浪人
    浪人劍客5、輕功4、打聽消息3、殺價3
demo-risus-sheet-2 =
    姓名：露娜
    描述：路過酒吧的見習召喚師
    惡魔召喚術5 (召喚)、治癒祈禱4、藥草學4、心算2
demo-risus-sheet-3 =
    姓名：大熊
    描述：不想再出海了
    退休海盜5、廚藝4、盾牆4、打油詩2
demo-risus-npc = 山賊
demo-risus-npc-traits = 生鏽的斧頭3
demo-risus-encounter =
    # 攔路的吊橋
    > 那兩個山賊是寨主的手下，寨主一倒就全跑了。
    寨主：大鐵鎚 4、虛張聲勢 3
    > 她不會游泳。
    弓箭手 ×2：短弓 2
demo-risus-scene =
    # 船夫的小屋
    > 有人請他喝酒，他才肯開口。
    老船夫
    偷渡客：順手牽羊 3
    ！沾了酒漬的地圖：過了河有個紅叉，旁邊寫著「酒桶」。
    ？舊木箱：黃銅鑰匙、蠟燭 ×3、魚乾 ×2、沒有
demo-risus-session = 失蹤的酒桶
demo-risus-chat =
    0: 老闆把酒壺倒過來晃了晃：鎮上最後一桶酒被偷了。
    1: 我慢慢放下杯子。剛才誰在酒窖門口？
    1: .r 打聽消息 難度2 到處問問
    0: 不管酒客怎麼說，地上的濕腳印一路通往磨坊。
    2: 腳這麼小……我大概知道是誰了。小皮，給我出來！
    2: .r 惡魔召喚術 難度2 連名帶姓地叫
    0: 閣樓傳來一聲酒嗝，接著酒桶就從樓梯上滾了下來。
    3: 都躲到我後面！
    3: .r 盾牆 泵1 難度3 擋住酒桶
    0: 麵粉散去之後，你們聽見酒桶裡面有人在敲。
demo-risus-recap = 酒桶在磨坊找到了，可是裡面有人。

## Commands

command-risus = 酒吧Risus
command-risus-roll = 進行判定
command-pump = 酒吧Risus：泵骰判定，多擲的骰子之後從特徵扣除
command-team = 酒吧Risus：擔任代表，發起協力行動
command-risus-ask = GM：請玩家判定
command-risus-attack = 攻擊一個或多個目標
command-risus-attack-option-who = 攻擊方；填群組名稱（例如「殭屍」）就整群一起攻擊
command-risus-attack-option-target = 目標名稱；多個請用逗號隔開
command-risus-defense = 設定或清除預設防禦，被攻擊時不必再選
command-risus-defense-option-trait = 一個特徵、依序的幾個特徵，或「最佳」；不填就是清除
command-risus-heal = 治療：每顆 6 回復一顆骰
command-risus-fight = 戰況
command-risus-fight-option-who = 誰參戰、加入或移出：名稱或一群 NPC；開始時預設是所有能行動的角色
command-risus-npc = GM：新增 NPC，玩家看不到角色卡
command-risus-npc-option-traits = 例如：巨斧4、鐵甲2
command-risus-rest = GM：讓大家休息
command-risus-reward = 新增、丟掉、禁用獎勵道具，或交給別人
command-risus-reward-option-bonus = 加幾顆骰，1 到 10
command-risus-reward-option-who = 一個或多個角色，用逗號隔開；或填「全員」、「共用」
command-risus-reward-option-remove = 持有者是丟掉；GM 是在這一團禁用
command-risus-rules = 查看房規；GM 可以設定
command-risus-rules-option-dice = 創角的骰數（預設 15）
command-risus-rules-option-traits = 創角的特徵數（預設 4）
command-risus-rules-option-cap = 一個特徵最多幾顆骰（預設 5）
command-risus-rules-option-helpers = 協力者幾點以上算成功骰：5（預設）或 4
command-risus-odds = 計算判定、協力行動或攻擊的精確機率
option-trait = 要用的特徵；無適用特徵請填「無」
option-difficulty = 難度
option-bonus = 額外加的骰數，可以是負數
option-pump = 泵骰的骰數
option-extra = 泵骰的骰數
option-item = 要用的獎勵道具；多個請用逗號隔開
option-dice = 直接指定骰數，不用角色卡
option-hours = 休息幾小時；8 小時全部回復
option-effect = 道具的效果
option-out = 什麼時候倒下
option-against = 防禦方的骰數
option-helpers = 協力者的骰數總和
guide-traits-again = 可以繼續新增，或告訴我要改什麼、刪什麼。滿意了就按**完成**。
draft-part-description = 描述
draft-part-traits = 特徵
risus-how-many-dice = { $trait }要幾顆骰？
risus-trait-chances = 難度 1 過 { $easy }，難度 2 過 { $hard }
risus-dice-buy = { $dice } 顆 { $easy }／{ $hard }
risus-dice-buy-all = 通過難度 1／難度 2 的機率：{ $chances }
ideas-description = 💡 可以寫從哪裡來、最顯眼的地方，和今晚想做什麼：「外套濕透的擺渡人，來找欠她錢的傢伙。」
ideas-traits = 💡 每一類挑一個試試。身分：走私客、騎士、密醫。絕活：開鎖、飛刀、易容。見聞：古地圖、毒藥、宮廷八卦。怪招：跟烏鴉聊天。
explain-description = 💡 描述只是故事的一部分，不影響擲骰，也可以略過。
explain-traits = 💡 特徵就是角色的身分或本事，名稱由你自己取。行動用得上哪個特徵，就擲它的骰子。別寫個性，也別寫什麼都能解決的。
explain-dice = 💡 每顆 4 以上算成功，成功骰的數量達到難度就過。{ $chances }
explain-dice-limits = 💡 每個特徵最多 { $cap } 顆骰，最多 { $traits } 個特徵，總共 { $dice } 顆。沒用完也可以。
explain-summon = 💡 召喚生物是代表你所召喚生物的特徵。照常新增，再到選單裡勾選就好。
explain-pump = 💡 泵骰是在一次擲骰中多加幾顆，事後該特徵會少掉同樣多的骰子。那是跑團時才決定的，現在不用管。
risus-read-note-or-trait = 「{ $text }」是註解還是其他特徵？特徵請各自加上括號，註解請用冒號開頭。
