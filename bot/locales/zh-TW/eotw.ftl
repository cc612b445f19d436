## The game

choice-eotw = 世界末日
eotw-commands = `/eotw test` 或 `/stress`
choice-dexterity = 敏捷
choice-vitality = 活力
choice-logic = 邏輯
choice-willpower = 意志力
choice-charisma = 魅力
choice-empathy = 共感
choice-physical = 身體
choice-mental = 精神
choice-social = 社交
choice-positive = 正面
choice-negative = 負面
choice-take = 承受：扣掉抵抗力
choice-hit = 被命中：再扣掉防具
choice-set = 直接設定
choice-players = 玩家方
choice-npcs = NPC 方
choice-roll = 擲骰決定先攻
choice-characteristic = 1＋特徵
choice-one = 只有 1 顆
button-test = 檢定
button-sprint = 狂奔
button-next-side = 換邊
button-advantage = ＋情境優勢
button-hazard = ＋情境危害
button-clear = 清除情境
button-push = 勉強自己
button-unpush = ✓ 勉強自己
button-ask-for-help = 請人幫忙
button-unarmed = 空手
button-adjust = 調整
button-cling = 生死檢定
button-check-wounds = 檢查傷勢
button-convert = 轉換{ $category }壓力
button-name-traumas = 替創傷命名
button-vote = 投票
button-decline = 不參加表決
button-close-vote = 結束表決
button-change = 修改選票
button-add-feature = 新增特質
button-add-what = 新增{ $what }
button-do-without = 不要{ $what }
what-characteristic = 特徵數值
what-creation-cap = 創角的特徵上限
what-plus = 額外的正面骰
what-minus = 額外的負面骰
what-positive-pool = 正面骰池的骰數
what-negative-pool = 負面骰池的骰數
what-stress = 壓力
what-stress-limit = 壓力上限
what-severity = 嚴重性
what-features = 特質數
what-equipment = 裝備數
what-traumas = 創傷數
what-gear-dice = 裝備的骰數
what-gear-drawback = 裝備的負面骰數
what-unplaced = 無法歸類的行數
what-damage = 傷害
what-armor = 防具
what-days = 天數
what-day = 日期

## Sheets. History stores many of these keys with their arguments, so neither may be renamed or removed.

eotw-heading-equipment = **裝備**
eotw-heading-traumas = **創傷**
eotw-stress-title = 壓力
eotw-stress-of = { $category }壓力
eotw-track = { $category } { $stress }
eotw-resists = 🛡️{ $resistance }
eotw-resists-key = 🛡️ 是抵抗力，能抵掉之後的壓力。
eotw-unhurt = 沒有壓力
eotw-board-stress = 壓力：{ $tracks }
eotw-brief-dexterity = 敏{ $value }
eotw-brief-vitality = 活{ $value }
eotw-brief-logic = 邏{ $value }
eotw-brief-willpower = 意{ $value }
eotw-brief-charisma = 魅{ $value }
eotw-brief-empathy = 共{ $value }
eotw-now-day = 末日第 { $day } 天。
caused-by-own-dice = { $change }（自己的負面骰）
eotw-gear-dice = 骰 { $dice }
eotw-gear-drawback = 負面骰 { $dice }
eotw-gear-damage = 傷害 { $damage }
eotw-gear-armor = 防具 { $armor }
eotw-gear-empty = 用完了
eotw-gear-keeps-die = 原本的 1 顆骰還在。
eotw-gear-near = **{ $gear }** 是新增的裝備，不是原有的 **{ $similar }**。
eotw-gear-all-empty = ⚠️ 用完了：{ $gear }
eotw-gear-ran-out = **{ $who }** 的「{ $gear }」用完了。這次先別用它，或用 `/eotw gear` 的 `uses` 補充。
eotw-npc-line = 傷害 { $damage } · 防具 { $armor } · 壓力達 { $limit } 就倒下
eotw-trauma = { $category }創傷
eotw-trauma-private = 🔒 { $category }創傷
eotw-trauma-numbered = { $category }創傷 { $number }
eotw-trauma-unsorted = 🔒 一項創傷
eotw-trauma-count = { $count } 個創傷
eotw-severity = 嚴重性 { $severity }
eotw-severity-of = { $trauma } 嚴重性
eotw-change-healed = { $trauma } 消失了
eotw-change-named = 寫下了{ $trauma }
eotw-clock-untreated = 還沒治療
eotw-clock-due = 第 { $day } 天起**可做康復檢定**
eotw-clock-running = 第 { $day } 天做康復檢定，還有 { $days } 天
eotw-clock-next = 第 { $day } 天做康復檢定
eotw-clock-owed = 現在可以再檢定一次
eotw-day = 末日第 { $day } 天
eotw-status-active = 回到場上
eotw-status-clinging = **命懸一線**
eotw-status-out = **暫時退場**
eotw-status-down = **倒下**
eotw-status-dead = 🕯️ **死亡**
section-basics = 姓名與特徵
section-features = 特質
section-equipment = 裝備
section-traumas = 創傷
eotw-field-values = 特徵
eotw-field-own-traumas = 創傷（沒標「(公開)」的都保密）
eotw-field-other-traumas = 其他創傷（沒標「(公開)」的都保密）
eotw-name-private = 保密
eotw-name-public = 公開
eotw-field-public-traumas = 公開的創傷（保密的不會被更動）
eotw-hint-private-name = 名稱。只有你看得到
eotw-hint-public-name = 名稱。要保密請加上「(保密)」
eotw-field-reword = 請改寫一下，最多 { $limit } 個字
eotw-unplaced-ask = 🔒 我不確定「{ $text }」該放哪裡，所以目前只有你看得到。它屬於哪一項？
eotw-unplaced-others = -# 還沒歸類的有：{ $lines }
eotw-unplaced-where = 這段文字要放哪裡？
eotw-unplaced-done = 角色卡上的內容都歸類好了。
eotw-place-equipment = 裝備（大家看得到）
eotw-place-positive = ＋{ $category }正面特質（大家看得到）
eotw-place-negative = －{ $category }負面特質（大家看得到）
eotw-place-discard = 丟掉
eotw-place-discard-all = 丟掉所有未歸類的文字
form-comma = 、
form-physical = 身體：
form-mental = 精神：
form-social = 社交：
form-equipment = 裝備：
form-traumas = 創傷：
form-dice = 骰
form-damage = 傷害
form-armor = 防具
form-drawback = 負面骰
form-unplaced = 未歸類：
form-severity = 嚴重性
form-public = 公開

## Making a character

ask-values = 你的六項特徵是多少？
guide-values = 你扮演的就是你自己。把 { $points } 點分給敏捷、活力、邏輯、意志力、魅力、共感，每項 1 到 { $cap }。可以一次打六個數字，也可以一項一項按。
example-values = 3 2 4 3 2 2
ask-physical = 你的身體特質？
guide-physical = 身體方面的一個長處（+）和一個短處（-）。
example-physical = +跑得快 -體力差
ask-mental = 你的精神特質？
guide-mental = 頭腦或心性方面的一個長處（+）和一個短處（-）。
example-mental = +記性好 -容易分心
ask-social = 你的社交特質？
guide-social = 與人相處方面的一個長處（+）和一個短處（-）。
example-social = +好相處 -怕生
ask-equipment = 你現在身邊有什麼？
guide-equipment = 身上和伸手可及的東西都算。是武器或防具的話，後面加上傷害或防具的數值。
example-equipment = 手機、鑰匙、雨傘 傷害1、安全帽 防具1
ask-traumas = 你現在有什麼創傷嗎？
guide-traumas = 想說多少都由你：只寫類別也可以，沒有就輸入 `略過`。其他人（包括 GM）只會看到類別和嚴重性。
example-traumas = 身體：膝蓋舊傷
marks-traumas = 有要公開給大家看的嗎？
eotw-points-spent = 已用 { $total }／{ $points } 點。
eotw-points-over = 加起來是 { $total }，比 { $points } 多了 { $by } 點。
eotw-points-under = 加起來是 { $total }，{ $points } 點還剩 { $by } 點沒用。
eotw-over-cap = 創角時每項最多 { $limit }，但有一項是 { $value }。
eotw-over-total = 六項特徵加起來是 { $total }，應該在 { $low } 到 { $high } 之間。
eotw-notice-total = ⚠️ 六項特徵加起來是 { $total }，新角色是 { $points } 點。
eotw-notice-cap = ⚠️ 有一項特徵是 { $value }，這一團創角的上限是 { $limit }。
eotw-one-of-each = 現在正面、負面各一個就好，表決之後可能會再加。
eotw-missing-positive = 還差一個正面特質。
eotw-missing-negative = 還差一個負面特質。
draft-part-values = 特徵
draft-part-physical = 身體特質
draft-part-mental = 精神特質
draft-part-social = 社交特質
draft-part-equipment = 裝備
draft-part-traumas = 創傷
eotw-tap-a-value = { $stat }給幾點？
eotw-change-a-value = 告訴我要改哪一項，例如「邏輯 3」，或重打六個數字。
eotw-which-sign = 「{ $feature }」是正面還是負面特質？
eotw-which-category-private = 收到，內容不會公開。這是哪一類的創傷？
eotw-which-category = 「{ $trauma }」是哪一類的創傷？
eotw-is-equipment = 這是裝備
explain-dexterity = 敏捷是速度和準頭：跑步、瞄準、閃躲、手巧不巧。
explain-vitality = 活力是力氣和耐力：搬得動、撐得住、不容易生病。
explain-logic = 邏輯是觀察和推理：發現線索、修東西、擬定計畫。
explain-willpower = 意志力是膽量和定力：保持冷靜，再害怕也繼續做。
explain-charisma = 魅力是影響別人的本事：說服、唬人、帶頭。
explain-empathy = 共感是理解別人的本事：看穿謊話、安慰人、不被牽著走。
explain-values = 💡 六個數字代表你的能力：身體看敏捷和活力，精神看邏輯和意志力，社交看魅力和共感。檢定時，點數不超過該數值的骰子算成功。想知道哪一項都可以問我。
explain-points = 💡 每項 1 到 { $cap }，六項加起來是 { $points }。一般人大多是 2 或 3。
explain-features = 正面特質派上用場時多一顆正面骰；負面特質礙事時多一顆負面骰。
explain-physical = 💡 說一個身體上的長處和一個短處。用得上的時候，會各加一顆正面骰或負面骰。
explain-mental = 💡 說一個頭腦或心性上的長處和一個短處。用得上的時候，會各加一顆正面骰或負面骰。
explain-social = 💡 說一個與人相處的長處和一個短處。用得上的時候，會各加一顆正面骰或負面骰。
explain-equipment = 💡 末日就從現在開始，所以你只有此刻身上和伸手可及的東西。檢定用得上的裝備會多一顆正面骰。
explain-weapons = 💡 在名稱後面寫數值就好，例如「球棒 傷害2」或「安全帽 防具1」。不確定就先不寫，之後 GM 可以補上。
explain-traumas = 💡 創傷是你現在已經帶著的傷，可以是身體、精神或社交上的。礙事的時候會多一顆負面骰。沒有也沒關係。
explain-privacy = 💡 同團的人看得到角色卡，但看不到創傷的內容：除非你選擇公開，其他人（包括 GM）只會看到類別和嚴重性。
explain-yourself = 💡 這個遊戲扮演的就是今天的你自己。用綽號也可以，要透露多少由你決定。
ideas-values = 💡 運動型：4 4 2 2 2 2。書卷型：2 2 4 4 2 2。社交型：2 2 2 2 4 4。樣樣都會一點：3 3 3 3 2 2。
ideas-physical = 💡 正面：很會游泳、淺眠、手長腳長。負面：大近視、容易暈車、沒耐力。
ideas-mental = 💡 正面：方向感好、懂急救、臨危不亂。負面：怕高、健忘、想太多。
ideas-social = 💡 正面：善於傾聽、長得很老實、會殺價。負面：講話太直、不會拒絕、不會說謊。
ideas-equipment = 💡 翻翻口袋、包包和桌面：手機、鑰匙、水壺、充電線、零食、原子筆。
ideas-traumas = 💡 舊傷、睡不好、跟誰鬧翻了都算。很多人沒有，直接略過就好。
eotw-creation-severity = 創角時的創傷，嚴重性一律是 { $severity }。
eotw-read-values = 「{ $text }」裡讀不出六個數值。請寫成 `3 2 4 3 2 2` 這樣。
eotw-read-no-values = 這張角色卡沒有特徵。請加上一行六個數字，例如 `3 2 4 3 2 2`。
eotw-read-stat-twice = { $stat }寫了兩次。
eotw-read-stats-missing = 這幾項還沒有數值：{ $stats }。
eotw-read-feature = 「{ $text }」是正面還是負面？每個特質請用 + 或 - 開頭。
eotw-read-brackets = 看不懂「{ $text }」的數值。請單獨寫在最後的括號裡，每項一次：`斧頭（傷害2、骰-1）` 或 `扭傷（嚴重性1、公開）`。
eotw-read-trauma = 每個創傷請用類別開頭：`身體：`、`精神：` 或 `社交：`。

## The vote

eotw-vote-title = 🗳️ 匿名表決
eotw-vote-next = 大家都加入後，由 GM 從 `/campaign show` 開始匿名表決。
eotw-vote-help =
    對象：{ $who }。
    只會公布結果。不想被表決的人請按**不參加表決**。
eotw-vote-few = ⚠️ 每個角色的投票人不到三位，別人可以從結果看出你投了什麼。不介意再投；你不投，GM 也能結束表決。
eotw-vote-progress = ⏳ { $voters } 人中有 { $done } 人投完了
eotw-vote-raise = { $category }提高
eotw-vote-keep = { $category }不變
eotw-vote-lower = { $category }降低
eotw-ballot-help = 每個類別點一個。只有你看得到。
eotw-ballot-costs =
    提高：一項特徵 +1，但必須多拿一個負面特質。
    降低：一項特徵 −1，但可以多拿一個正面特質。
eotw-ballot-cast = 你的票投好了。表決結束前都可以修改。
eotw-ballot-stale = 這個選項已經不在選票上了，請重新按**投票**。
eotw-vote-closed = 這次表決已經結束了。
eotw-vote-needs-two = 至少要有兩位有角色的玩家才能表決。
eotw-vote-unchanged = 全部不變
eotw-vote-no-ballots = 沒有人投票給{ $who }，可以用 `/eotw vote` 重新表決。
eotw-vote-short = ⚠️ **{ $who }** 的票數不夠：要有 { $needed } 票才能保持匿名。這些票都不算，可以用 `/eotw vote` 重新表決。
eotw-vote-partly-short = ⚠️ **{ $who }** 的{ $categories }不到 { $needed } 票，維持不變。其他類別照算，之後不會再表決。
eotw-vote-features-next = 還缺特質：{ $who }。第一次檢定之前都可以用 `/char edit` 補上。
eotw-close-confirm = 現在就結束表決嗎？{ $voters } 人中有 { $done } 人投完了。結束後選票會刪除，無法復原。
eotw-close-empty-confirm = 現在就結束表決嗎？目前還沒有人投票，角色卡都不會變，之後可以用 `/eotw vote` 重新表決。
eotw-decline-confirm = 確定 **{ $who }** 不參加表決嗎？特徵會維持原樣，之後也不會再表決。
eotw-values-in-vote = **{ $who }** 正在表決中，結束之前不能改六項特徵；角色卡的其他部分仍然可以改。
eotw-all-voted-on = 每個角色都表決過了。
eotw-already-voted-on = **{ $who }** 已經表決過，或選擇不參加了。
eotw-vote-players-only = 只有還活著的玩家角色才能表決。
eotw-not-a-voter = 只有表決開始時就有角色的玩家可以投票。
eotw-not-a-candidate = 這次沒有表決你的角色。
eotw-nobody-to-judge = 這次只表決你的角色，交給其他人決定吧。

## Settling and advancement

eotw-settle-title = { $who }：請你決定
eotw-shift-up = { $category }要提高：請選一項特徵。
eotw-shift-down = { $category }要降低：請選一項特徵。
eotw-owed-positive = { $category }正面特質
eotw-owed-negative = { $category }負面特質
eotw-owed-allowed = 你可以多拿一個{ $feature }。
eotw-owed-required = 你必須多拿一個{ $feature }。
eotw-owed-category = **{ $feature }** 是新的特質：屬於哪個類別？
eotw-hint-positive = 例如：記性好
eotw-hint-negative = 例如：笨手笨腳
eotw-cannot-move = { $category }的兩項特徵都不能再動，維持不變。
eotw-feature-known = **{ $who }** 已經有「{ $feature }」了。
eotw-feature-other-kind = **{ $who }** 的「{ $feature }」正負相反，請確認正面和負面有沒有填反。
eotw-advance-same = 正面和負面特質不能一樣。
eotw-npc-no-advance = NPC 不會升級，請改用 `/char edit`。
eotw-advance-title = 📈 { $who }的升級
eotw-advance-how = 哪兩個特質最符合這次的表現？大家討論好，誰來填都可以。
eotw-advance-positive = 正面
eotw-advance-negative = 負面
eotw-advance-undecided = 還沒選
eotw-advance-gained = 新特質
eotw-advance-moves-positive = 一項{ $category }特徵 +1
eotw-advance-moves-negative = 一項{ $category }特徵 −1
eotw-advance-stays = { $category }特徵已到極限
eotw-advance-pick-positive = 選角色卡上的正面特質
eotw-advance-pick-negative = 選角色卡上的負面特質
eotw-advance-field-positive = 正面特質（不改就留白）
eotw-advance-field-negative = 負面特質（不改就留白）
eotw-advance-next = 接下來：{ $who }
eotw-advance-done = 已經升級：{ $who }
eotw-advance-left = **{ $who }** 已經離席，這次不包含在內。用 `/char use` 回來後，GM 可以用 `/eotw advance` 補上。
eotw-advance-ask-near = **{ $feature }** 是新特質，還是指 **{ $similar }**？如果是原有的，請從選單選。
eotw-advance-ask-again = **{ $who }** 這個場次已經升級過了。要再升級一次嗎？
eotw-advance-twice = **{ $who }** 這個場次之前已經升級過了。
eotw-advance-near = **{ $feature }** 算成新特質，不是 **{ $similar }**。
eotw-advance-undo = 如果弄錯了，GM 可以用 `/undo` 復原。
eotw-advance-awaits-gm = ⏳ 等 GM 按確定。
eotw-advance-changed = **{ $who }** 的選擇剛剛改過了，請看過之後再按一次確定。
eotw-advanced-already = 這個場次已經升級過了。要補記的話，請 GM 用 `/eotw advance`。
button-new-feature = 輸入新特質

## Actions. History stores these keys with their arguments, so neither may be renamed or removed.

eotw-deed-vote = 開始表決：{ $who }。
eotw-deed-vote-closed = 🗳️ 表決結束
eotw-deed-declined = **{ $who }** 不參加表決。
eotw-deed-settled = 📈 **{ $who }** 的角色卡有了變化。
eotw-deed-passed = **{ $who }** 不多拿特質。
eotw-deed-advance = **{ $who }** 升級：＋{ $positive }、－{ $negative }
eotw-deed-advancing = 開始討論升級：{ $who }。
eotw-deed-advance-entered = 填了 **{ $who }** 的升級選擇。
eotw-deed-not-advanced = **{ $who }** 這次不升級。
eotw-deed-has-feature = **{ $who }** 已經有「{ $feature }」，不用再加。
eotw-deed-gear = 🎒 **{ $who }** 的裝備有變動。
eotw-deed-stress = 💢 **{ $who }** 的壓力
eotw-deed-stress-dealt = 💢 **{ $who }** 受到 { $amount } 點{ $category }壓力
eotw-deed-trauma = **{ $who }** 有了新的創傷。
eotw-deed-converted = 🩹 **{ $who }** 檢查了傷勢。
eotw-deed-treated = 🩹 **{ $who }** 接受了治療。
eotw-deed-treated-several = 🩹 **{ $who }** 都接受了治療。
eotw-deed-time = 📅 過了 { $days } 天。
eotw-deed-scene = 🏁 遭遇結束
eotw-deed-help-canceled = **{ $who }** 不需要幫忙了。
eotw-wants-help = **{ $who }** 需要幫忙，每多一個人就多一顆正面骰。
eotw-care = 照護：正面骰 { $plus } 顆、負面骰 { $minus } 顆
eotw-nothing-due = 目前沒有該做的康復檢定。
eotw-some-untreated = 還沒治療的創傷不會康復，請 GM 從 `/campaign show` 開始計時。
eotw-shrugged-off = { $who } 不為所動。
eotw-rules-pool = 基本骰池：{ $pool }
eotw-rules-cap = 創角時每項特徵最多 { $cap }
eotw-rules-readings = 基本骰池有兩種讀法：玩家整理的規則是 1＋特徵（`pool:characteristic`），原版遊戲的簡介則只有 1 顆（`pool:one`）。特徵 3 對上一顆負面骰時，成功率分別是 89.6% 和 41.7%。

## Tests

eotw-request = 🎲 請做{ $stat }檢定 · 難度 { $difficulty }
eotw-purpose-test = 檢定
eotw-purpose-attack = 攻擊
eotw-purpose-sprint = 狂奔
eotw-purpose-cling = 生死檢定
eotw-purpose-recover = 康復檢定
eotw-positive-dice = **正面骰 { $dice } 顆**
eotw-negative-dice = **負面骰 { $dice } 顆**
eotw-counts = { $value } 以下算成功
eotw-against = 負面骰：{ $parts }
eotw-hits = 💥 { $who } 命中 { $target }，造成 { $stress } 點壓力
eotw-misses = 💨 { $who } 沒打中 { $target }
eotw-group-hits = 💥 { $who } 攻擊 { $attacks } 次，命中 { $hits } 次
eotw-group-misses = 💨 { $who } 攻擊 { $attacks } 次，都沒打中
eotw-group-hit = { $who } → { $target }：**{ $stress } 點壓力**
eotw-group-miss = { $who } → { $target }：沒打中
eotw-was-hit = 💥 **{ $who }**
eotw-was-missed = 💨 **{ $who }**
eotw-absorbed = 壓力全被抵掉了
eotw-group-stopped = { $who } 的壓力滿了，其餘 { $count } 次攻擊不擲
eotw-group-each = 每個各攻擊一次，骰池是：
eotw-group-fallen = 這一群已經沒有能行動的了。
eotw-group-no-target = { $who } 已經不能再承受這類壓力了，請選別的目標。
eotw-one-target = 一次攻擊只能有一個目標，請從這裡選一個：{ $options }。
eotw-which-weapon = **{ $who }** 要用哪件武器？
eotw-which-attack = 這是哪一類攻擊？
eotw-tests-one-at-a-time = 整群可以一起攻擊，其他檢定要一個一個來。請指定其中一個，例如 **{ $example }**。
eotw-sprint-or-test = 狂奔用的是活力。這次要擲哪一種？
eotw-never-secret = 這個檢定的結果大家都看得到，不能暗骰。
eotw-help-whom = 要幫誰？
eotw-nobody-asks-for-help = 現在沒有人在求助。做檢定的人可以直接寫上你：`敏捷 柏宇幫忙`。
eotw-asks-no-help = **{ $who }** 沒有在求助。
eotw-group-no-helpers = 整群攻擊不能有人幫忙。想讓每次攻擊多一顆骰，請用 `plus`。
eotw-helps-self = 做檢定的是 **{ $who }**，幫忙的得是別人。
eotw-verdict-success = 成功
eotw-verdict-failure = 失敗
eotw-could-fill = ⚠️ 負面骰有 { $chance } 的機率填滿{ $category }壓力
eotw-part-characteristic = 特徵
eotw-part-difficulty = 難度
eotw-part-trauma = 創傷
eotw-part-helpers = 角色幫助
eotw-part-plus = 情境優勢
eotw-part-minus = 情境危害
eotw-part-push = 勉強自己
eotw-part-damage = 傷害
eotw-part-armor = 防具
eotw-part-resistance = 抵抗力
eotw-helped-by = 🤝 幫忙的人：{ $who }
eotw-more-may-help = 之後來幫忙的人也會各加一顆骰，最新的骰池請看求助的卡片。
eotw-stress-taken = 負面骰留下 { $stress } 點壓力。
eotw-left-over = 剩 { $dice } 顆負面骰
eotw-working = { $working } = { $stress } 點壓力
eotw-room-for =
    { $working }，但{ $stress ->
        [0] 壓力早就滿了
       *[other] 只剩 { $stress } 格可以填
    }
eotw-passed-sprint = 跑了 60 公尺。
eotw-failed-sprint = 跑了多遠由 GM 決定。
eotw-passed-cling = 撐過來了，遭遇結束後才能回場。
eotw-back-at-once = 撐過來了。遭遇已經結束，可以直接回場。
eotw-failed-cling = 這一次，實在撐不住了。
eotw-chance = 成功率：**{ $chance }**
eotw-pick-stat = 選擇特徵
eotw-pick-target = 選擇目標
eotw-pick-targets = 要分頭攻擊哪些目標
eotw-pick-using = 勾選特質、裝備、創傷
eotw-pick-difficulty = 難度
eotw-correct-plus = 增減正面骰
eotw-correct-minus = 增減負面骰
eotw-correct-damage = 武器傷害
eotw-value-stands-alone = `value` 是不用角色卡的檢定，不能和 `using`、`helpers` 或 `who` 一起用。
eotw-line-no-pump = 這個遊戲沒有泵骰。要勉強自己請寫 `勉強`，加正面骰請寫 `+1`。
eotw-unable-clinging = **{ $who }** 得先做生死檢定。
eotw-unable-out = **{ $who }** 暫時退場了，要等遭遇結束，或由 GM 用 `/char status` 叫回場上。
eotw-unable-dead = **{ $who }** 的故事已經結束了。可以用 `/char create` 帶新角色，或請 GM 用 `/undo` 復原。
eotw-cannot-help = 你沒有其他能來幫忙的角色。
eotw-cannot-act = 你現在沒有可以行動的角色。

## Stress and traumas

eotw-clinging-title = ⚠️ { $who } 的{ $category }壓力滿了
eotw-clinging-help = 能不能撐過去，就看一次{ $stat }檢定。不用急，按**調整**可以加上特質、裝備和幫助。
eotw-not-clinging = **{ $who }** 現在不需要做生死檢定。
eotw-needs-category = 請指定 `category`：身體、精神或社交。
eotw-players-only-add = 玩家只能增加自己的壓力。GM 可以調低，**檢查傷勢**則會把壓力轉成創傷。
eotw-scene-help = 在下一次檢定或戰鬥之前，隨時可以把壓力轉換成創傷，過了幾天也可以。
eotw-scene-already = 遭遇已經結束了，大家都可以檢查傷勢。
eotw-preview = { $category }壓力 { $stress } 可換成嚴重性 { $severity } 創傷
eotw-wounds-help = 要不要轉換由你決定。留著壓力有抵抗力，但只有創傷能康復。
eotw-no-stress = 沒有可以轉換的壓力。
eotw-third-trauma = ⚠️ 這是第三個{ $category }創傷：之後{ $category }壓力一滿就會死亡，沒有檢定的機會。
eotw-trauma-added = 創傷已經記在 **{ $who }** 的角色卡上。
eotw-traumas-full = { $category }創傷最多只能有 { $limit } 個。
eotw-nothing-to-convert = **{ $who }** 沒有{ $category }壓力可以轉換。
eotw-no-respite = **{ $who }** 要在遭遇結束後、下一次檢定或戰鬥前才能轉換壓力。GM 則隨時可以。
eotw-no-respite-in-fight = **{ $who }** 還在戰鬥中，遭遇結束後才能轉換壓力。
eotw-npc-no-traumas = NPC 沒有創傷。
eotw-due-title = 🩹 該做康復檢定了
eotw-recoveries = 🩹 康復檢定 { $tests } 次，成功 { $passed } 次
button-roll-all = 全部代擲
eotw-untreated = 這個創傷還沒治療。請 GM 從 `/campaign show` 開始計時。
eotw-already-treated = 已經治療過了，時間會繼續算。要改照護的骰子，請填 `plus` 或 `minus`。
eotw-nothing-to-treat = **{ $who }** 沒有需要治療的創傷。
eotw-treat-whose = 只治療一個創傷時，請只填一個角色。不填 `trauma` 就會治療他們所有的創傷。
eotw-not-due = 要到第 { $day } 天才能檢定，現在是第 { $today } 天。
eotw-none-due = **{ $who }** 目前沒有該做的康復檢定。下一次是什麼時候，請看 `/stress`。

## Fights

eotw-initiative = 先攻檢定
eotw-who-goes-first = ⚔️ 哪一方先攻？
eotw-rolls-initiative = 擲骰的話：{ $who }
eotw-initiative-needs-both = 雙方都要有能行動的角色，才能擲骰決定先攻。
eotw-goes-first = ⚔️ { $side }先攻
eotw-tie-to-dexterity = 平手時敏捷高的先：{ $higher } 比 { $lower }。
eotw-tie-to-players = 平手且敏捷相同，由玩家先。
eotw-side = **{ $side }**
eotw-side-to-act = 👉 **{ $side }行動**
eotw-passed-over = 雙方都結束了 · 略過：{ $who }
eotw-no-target = **{ $who }** 已經不在場上了，請選別的目標。
eotw-target-left = 原本的目標已經離開了，請選別的目標。
eotw-stumbled = 請 GM 決定 { $who } 狂奔的結果
eotw-stumble-short = 40 公尺
eotw-stumble-strained = 60 公尺，壓力 +1
eotw-stumble-fallen = 60 公尺，但摔倒

## Odds

eotw-odds-stress = 壓力 { $stress }：{ $chance }
eotw-odds-resistance = 扣掉{ $category }抵抗力 { $resistance } 之後：
eotw-odds-pushed = **勉強自己的成功率：{ $chance }**
eotw-odds-unpushed = **不勉強自己的成功率：{ $chance }**
eotw-odds-by-stress = 圖：受到幾點壓力的機率
eotw-odds-which = 要算特徵數值多少的機率？

## Help. Tests run every example.

help-eotw =
    ⚖️ 代表玩家規則沒寫、由本機器人補上的判例。
    {""}**檢定** `/eotw test stat:logic difficulty:1`
    正面骰是 1＋特徵，再加上正面特質、裝備和幫助；負面骰是難度，再加上負面特質和創傷。勉強自己兩邊各加一顆。點數相同的對消（⚖️ 一顆消一顆）。剩下的正面骰不大於特徵就算成功；剩下的負面骰每顆是 1 點壓力（⚖️ 成功也一樣）。
    {""}**壓力** `/stress`
    每個類別九格，每填滿一排三格，之後的壓力就少 1。九格全滿要做生死檢定。⚖️ 這個檢定會等你來擲，也不會再加壓力。
    {""}**創傷** `/eotw scene`
    遭遇結束後可以把壓力換成創傷，用到幾排嚴重性就是幾，每個類別最多三個。GM 用 `/trauma treat` 治療後，過一天、一週或一個月做康復檢定。⚖️ 日期由 GM 推進：`/eotw time days:7`。
    {""}**攻擊** `/eotw attack`
    成功骰的數量加上武器傷害，扣掉防具和抵抗力，就是對方的壓力。⚖️ 不擲防禦，沒有成功就是沒打中。
    {""}**匿名表決** `/eotw vote`
    其他玩家決定你的每個類別要提高、不變或降低。⚖️ 平手算不變，而且只公布結果。
    {""}**升級** `/eotw advance`
    大家替你選正面、負面特質各一個。沒有的就獲得，已經有的就調整一項特徵。

## The practice table

demo-eotw-ideas = 試試 `/eotw attack`、`/stress`、`/help`。
demo-eotw-sheet-1 =
    姓名：安安
    3 2 4 3 2 2
    身體：+跑得快 -體力差
    精神：+記性好 -容易分心
    社交：+好相處 -怕生
    裝備：剩 43% 電的手機、雨傘（傷害1）
demo-eotw-sheet-2 =
    姓名：柏宇
    4 3 2 2 3 2
    身體：+系籃 -笨手笨腳
    精神：+冷靜 -健忘
    社交：+幽默 -講話太直
    裝備：安全帽（防具1）、滅火器（傷害2、骰-1）
    創傷：身體：膝蓋舊傷
demo-eotw-sheet-3 =
    姓名：小晴
    2 2 3 3 2 4
    身體：+筋骨軟 -大近視
    精神：+會急救 -想太多
    社交：+善於傾聽 -不會拒絕
    裝備：水壺、OK 繃
demo-eotw-npc = 殭屍
demo-eotw-encounter =
    # 巷口的超商
    > 聲音把牠們引來，加入原本那兩隻殭屍。後門沒鎖。
    爬行者 ×3：2，傷害 1，上限 2
    店員（友方）：2 3 3 3 2 3
    > 他被咬了，但沒有說。
demo-eotw-scene =
    # 藥局
    > 只要肯帶她走，她就交出地圖。
    藥師
    夜班保全（友方）：3
    ！手繪地圖：橋還沒斷，紅叉的地方就是避難所。
    ？倉庫：繃帶 ×2、手電筒、鐵撬（傷害 2）、沒有
demo-eotw-session = 末班車
demo-eotw-chat =
    0: 捷運停在兩站之間，燈全熄了。
    1: 我舉起手機照一下。有沒有隧道的逃生圖？
    1: .r 邏輯 難度1 找出口
    0: 隔壁車廂有東西在地上拖行。
    2: 別管圖了，快來幫我扳這扇門！
    2: .r 活力 難度1 勉強 硬把門扳開
    0: 司機從外面把門打開了。他不肯說袖子是怎麼破的。
    3: 沒事的，我會急救。讓我看看好嗎？
    3: .r 共感 難度1 安撫他
    0: 他還沒開口，無線電就唸出了你們的名字。
demo-eotw-recap = 大家都下了車。司機可能被咬了。

## Commands

command-eotw = 世界末日
command-eotw-test = 進行檢定；不填選項會開啟骰池面板
command-eotw-test-option-helpers = 誰來幫忙，用逗號隔開；每人加一顆正面骰
command-eotw-ask = GM：請玩家檢定
command-eotw-attack = 攻擊
command-eotw-attack-option-target = 目標名稱；整群攻擊時可以用逗號列出多個，或填「全部」
command-eotw-attack-option-who = 攻擊方；填群組名稱（例如「殭屍」）就整群一起攻擊
command-eotw-attack-option-helpers = 誰來幫忙，用逗號隔開；每人加一顆正面骰
command-eotw-sprint = 花一個回合狂奔
command-eotw-sprint-option-helpers = 誰來幫忙，用逗號隔開；每人加一顆正面骰
command-eotw-fight = 戰況
command-eotw-fight-option-who = 誰參戰、加入或移出：名稱或一群 NPC；開始時預設是所有能行動的角色
command-eotw-scene = GM：結束遭遇，讓大家檢查傷勢
command-eotw-npc = GM：新增 NPC，玩家看不到角色卡
command-eotw-gear = 新增、修改、丟掉裝備，或交給別人
command-eotw-gear-option-dice = 提供幾顆骰，-4 到 2
command-eotw-gear-option-drawback = 伴隨正面骰而來的負面骰，0 到 4
command-eotw-gear-option-uses = 設定還能用幾次（例如子彈數）；搭配 to 或 remove 時是數量
command-eotw-feature = GM：新增或移除特質
command-eotw-vote = GM：開始新角色的匿名表決
command-eotw-vote-option-who = 只表決這些角色，例如晚加入的人；不填就是所有還沒表決過的
command-eotw-time = GM：推進日期，並列出該做的康復檢定
command-eotw-advance = GM：記錄角色的升級
command-eotw-rules = 查看房規；GM 可以設定
command-eotw-rules-option-cap = 創角的特徵上限：5（預設）或 4
command-eotw-odds = 計算成功與受到壓力的精確機率
command-stress = 世界末日：查看或調整壓力
command-trauma = 世界末日：創傷
command-trauma-add = 新增創傷
command-trauma-remove = GM：移除創傷
command-trauma-convert = 把一個類別的壓力轉換成創傷
command-trauma-convert-option-name = 創傷的名稱；大家都看得到
command-trauma-treat = GM：治療一個或所有創傷，開始計算康復時間
command-trauma-treat-option-who = 一個或多個角色，或全員
command-trauma-treat-option-trauma = 哪個創傷；不填就是全部
command-trauma-recover = 進行到期的康復檢定
option-stat = 特徵
option-value = 直接指定特徵數值，不用角色卡
option-plus = 額外的正面骰
option-minus = 額外的負面骰
option-push = 勉強自己：兩個骰池各加一顆
option-using = 適用的特質、裝備和創傷；多個請用逗號隔開
option-category = 身體、精神或社交
option-weapon = 角色卡上的武器，或填「空手」；不填就用上次選的
option-amount = 多少點；負數是降低
option-mode = 要不要扣掉抵抗力和防具
option-severity = 嚴重性，1 到 3
option-private = 保密：只有本人看得到名稱
option-trauma = 哪個創傷
option-first = 哪一方先攻
option-stats = 一個數字代表全部特徵，或寫六個數字
option-damage = 傷害，0 到 9
option-armor = 防具，0 到 2
option-limit = 壓力到多少就倒下：預設 9，小角色適合 3
option-kind = 正面或負面
option-days = 經過幾天
option-positive = 大家選出的正面特質
option-negative = 大家選出的負面特質
option-pool = 正面骰池從幾顆開始算
eotw-features-short = 這些類別還缺正面或負面特質：{ $categories }。第一次檢定之前都可以用 `/char edit` 補上。
eotw-farewell-title = 🕯️ { $who } 的故事在這裡告一段落
eotw-farewell-help = 準備好了，隨時可以按**加入**帶新角色。
