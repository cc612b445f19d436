## Punctuation, and shapes that other messages go into

list-separator = 、
bold = **{ $text }**
small = -# { $text }
quote = > { $text }
numbered = { $number }. { $text }
named = { $what }：{ $name }
labelled = { $name }（{ $detail }）
example = 例如：`{ $text }`
page-of = -# 第 { $page } 頁，共 { $pages } 頁
page-attached = 一張卡片放不下，完整內容請看附件。
posted-apart = 🔒 卡片會另外貼出，你輸入的內容不會被看到。
posted-below = 卡片馬上就會貼出。
someone = 某人
nobody = 無
npc = NPC
whole-party = 全體玩家角色

## Buttons

button-join = 加入
button-start = 開團：{ $game }
button-create = 創角
button-paste = 貼上角色卡
button-admit = 允許加入
button-turn-away = 婉拒
button-sheet = 角色卡
button-edit = 編輯
button-profile = 簡介
button-export = 匯出
button-my-copy = 我的存檔
button-confirm = 確定
button-cancel = 取消
button-done = 完成
button-back = 上一步
button-next = 下一位
button-skip = 略過
button-answer = 回答
button-yes = 是
button-no = 不是
button-ideas = 給點靈感
button-leave-out = 不要這項
button-start-over = 重新分配
button-roll = 擲骰
button-help = 幫忙
button-attack = 攻擊
button-undo = 復原
button-correct = 修正
button-reveal = 公開
button-more = 更多
button-again = 再擲一次
button-say = 發言
button-board = 戰況
button-nudge = 催一下
button-sheet-of = { $who } 的角色卡
button-older = 更早
button-newest = 最新
button-start-fight = 開始戰鬥
button-join-fight = 加入戰鬥
button-next-round = 下一輪
button-end-fight = 結束戰鬥

## Rolls and changes

success = ✅ 成功
failure = ❌ 失敗
successes = { $count } 顆成功骰
dice = { $dice } 顆骰
difficulty = 難度 { $difficulty }
part-first = { $what } { $dice }
part-plus = + { $what } { $dice }
part-minus = − { $what } { $dice }
part-correction = 修正
roll-note = > { $note }
spoiler = 防雷
say-label = 你的角色說了什麼、做了什麼？
say-hint = 會和擲骰結果一起顯示
roll-total = 🎲 { $total } · { $who }
notation-repeat = #{ $number } **{ $result }**
notation-count = { $count } 顆骰 { $condition }
notation-no-die = 沒有擲任何骰子。
rolled-in-secret = 🔒 **{ $who }** 擲了暗骰。
a-secret-roll = 一次暗骰
attacks = { $who } 攻擊 { $targets }
group-tally =
    { $hits ->
        [0] { $attacks } 次都沒中
       *[other] { $attacks } 次裡中了 { $hits } 次
    }
pick-target = 選擇目標
effect = ▸ **{ $who }**：{ $changes }
effect-net = ↩ **{ $who }** 與先前的結果相比：{ $changes }
change = { $what } { $before } → { $after }
change-renamed = { $before } 改名為 { $after }
change-reworded = 改了{ $what }
change-gained = 獲得 { $what }
change-lost = 失去 { $what }
mark-corrected = ✏️ 已修正
mark-rerolled = 🔁 已重骰
mark-proxy = 由 GM 代擲
mark-again = ⚠️ 本輪第二次行動
mark-out-of-turn = ⚠️ 未照順序：現在輪到另一方
mark-retried = ⚠️ 請 GM 留意：休息前再次治療同一位角色
mark-undone = ↩ 已復原
mark-replaced = 已由新的結果取代
mark-secret = 🔒 暗骰
mark-revealed = 🔓 原本是暗骰，現已公開
more-for-gm = **復原**會連同後果一起收回；**修正**會用同樣的骰子重新判斷。
more-for-player = 擲錯了嗎？可以請 GM 復原或修正。
title-undone = ↩ 已復原 · ~~{ $title }~~
correct-title = 修正這次擲骰
correct-dice-hint = +1 會加擲一顆，-1 會拿掉最後一顆

## What is waiting

waiting-for = ⏳ 等待 { $who }
heading-waiting = **待處理**
request-secret = 🔒 暗骰
request-passed-by = ✅ 通過：{ $who }
request-failed-by = ❌ 沒過：{ $who }
request-secret-by = 🔒 已擲暗骰：{ $who }
request-skipped-by = ⏭️ 略過：{ $who }
called-off-by = 由 { $who } 取消
called-off = 已取消：{ $what }
for-whom = 要替哪個角色操作？
board-title = ⚔️ 第 { $round } 輪
board-ready = ⬜ { $who }
board-acted = ☑️ { $who }
board-down = 🚫 ~~{ $who }~~
board-gone = 🚪 ~~{ $who }~~
board-danger = { $state } ⚠️
board-count-acted = { $count } 個已行動
board-count-ally = 友方
board-count-hurt = { $count } 個受傷
board-count-down = { $count } 個倒下
board-count-gone = { $count } 個已退場
board-count-hurt-alone = 受傷
board-count-others-down = 另有 { $count } 個倒下
board-round = 第 { $round } 輪
board-to-act = 還沒行動：{ $who }
board-all-acted = 大家都行動過了
board-no-enemies = 已經沒有敵人了

## Actions. History stores these keys with their arguments, so neither may be renamed or removed.

deed-started = 「{ $campaign }」開團了
deed-ended = 「{ $campaign }」封存了
deed-settings = 改了這一團的設定。
deed-rules = 改了房規。
deed-gm-added = **{ $who }** 現在是 GM 了。
deed-gm-removed = **{ $who }** 不再是 GM 了。
deed-took-over = **{ $who }** 接手成為這一團的 GM。
deed-made = 建立了 { $who }。
deed-joined = { $who } 入座了
deed-waiting = { $who } 正在等 GM 允許加入
deed-turned-away = GM 婉拒了 **{ $who }**。
deed-left = **{ $who }** 離席了。
deed-deleted = **{ $who }** 已刪除。
deed-edited = ✏️ 改了 **{ $who }** 的角色卡。
deed-adjusted = GM 調整了 **{ $who }**。
deed-status = GM 變更了 **{ $who }** 的狀態。
deed-npcs = **{ $who }** 登場。
deed-asked = { $title }：{ $who }
deed-skipped = GM 略過了 **{ $who }**。
deed-helps = **{ $who }** 來幫忙了。
deed-fight-started = ⚔️ 戰鬥開始。
deed-fight-ended = 🏁 戰鬥結束。
deed-fight-joined = ⚔️ **{ $who }** 加入戰鬥。
deed-fight-left = **{ $who }** 離開了這場戰鬥。
deed-fight-fell = 倒下：{ $who }
deed-fight-beaten = 被擊倒而離場：{ $who }
deed-fight-out = 中途退出：{ $who }
deed-fight-gone = 已離場：{ $who }
effect-out = 退場
caused-by-leaving = { $change }（召喚者退場的代價）
deed-round = 第 { $round } 輪開始。
deed-undid = ↩ 已復原：{ $action }
deed-undid-correction = ↩ 已改回先前的結果：{ $action }
deed-corrected = ✏️ 已修正：{ $action }

## Campaigns

gm-names = GM：{ $names }
started-help = 按下**加入**，帶角色進團或當場創角。
ended-help = 這個頻道可以開新團了。按**我的存檔**可以拿到自己的角色卡和紀錄。GM 可以**匯出**整團，或用 `/undo` 復原。
end-confirm = 確定要封存「**{ $campaign }**」嗎？這一團會就此結束，頻道會空出來。
settings-now = 公開卡片的語言是{ $language }。填入 `name` 或 `language` 就能變更。
settings-chat-on = 這裡以骰子或 `.r` 開頭的訊息會直接擲骰。
settings-chat-off = 這裡的訊息要 @ 我才會擲骰。
settings-chat-unheard = 我只讀得到有 @ 我的訊息，除非架設者開啟 `MESSAGE_CONTENT`。
settings-approve-on = 這一團的新角色都要 GM 允許才能加入。
settings-approve-off = 符合限制的新角色會直接入座。
house-rules = 房規
campaign-exported = 「**{ $campaign }**」的所有角色卡和紀錄。
copy-exported = 你在「**{ $campaign }**」的角色卡，以及你看得到的紀錄。
part-not-sent = 有檔案沒能傳上 Discord，你收到的並不完整，請再試一次。
job-queued = 這份紀錄很長，目前還有其他長紀錄正在處理。你的已經在排隊，完成後會出現在這裡。
job-queue-too-long = 現在有太多長紀錄正在處理，請過幾分鐘再試。
job-already-running = 你上一份很長的匯出檔或團錄還在處理中，請收到之後再試。
export-contents = `characters/` 裡是每位玩家角色卡的 JSON 檔和文字檔，`log.md` 是全團都看過的紀錄。NPC 的角色卡、暗骰這些其他人沒看過的內容，都在 `private/` 裡。
export-party = 玩家角色
export-left = 已離席
export-npcs = NPC
export-set-apart = 另外放在 `set-apart/` 的角色卡
export-waiting = 還在等 GM 允許加入
export-turned-away = 沒有獲准加入
export-replaced = 已由新的角色卡取代
campaign-running = 這裡已經有「**{ $campaign }**」了。GM 可以用 `/campaign end` 封存這一團，你也可以另開討論串開團。
campaign-ended = 那一團已經封存了，按鈕不再有作用。
campaign-gone = 那一團的資料已經不在了。
no-campaign = 這個頻道還沒有開團。由你開團，你就是 GM。
other-game = 這一團玩的是{ $game }，請改用 { $commands }。
needs-server = 這個指令需要先開團，而開團要在伺服器的頻道裡。在這裡可以用 `/roll`、`/risus roll dice:4`、`/eotw test value:3`、機率和 `/help`。
needs-bot-in-server = 這個指令需要先把機器人加入這個伺服器，請洽管理員。現在可以用 `/roll`、`/risus roll dice:4`、`/eotw test value:3`、機率和 `/help`。
bot-not-in-server = 這個伺服器只裝了我的指令，沒有把我加進來。團可以照常跑，但我讀不到頻道裡的回答，也沒辦法更新舊卡片。請管理員[把我加入伺服器]({ $link })。
gm-only = 只有這一團的 GM 可以這麼做。
gm-or-manager-only = 只有這一團的 GM，或有「管理伺服器」權限的人可以這麼做。
already-gm = **{ $who }** 已經是這一團的 GM 了。
not-a-gm = **{ $who }** 不是這一團的 GM。
bot-as-gm = **{ $who }** 是機器人，不能當 GM。
last-gm = 一團至少要有一位 GM，請先新增另一位。
no-gm-title = 這一團沒有 GM 了
no-gm-help = 請大家商量由誰來帶。已入座的玩家都可以接手，接手後也會看到這一團的祕密。
button-take-over = 接手當 GM
gm-only-but-none = 只有 GM 可以這麼做，但這一團沒有 GM 了。已入座的玩家都可以接手。
takeover-seated-only = 只有角色已入座的玩家，或有「管理伺服器」權限的人可以接手這一團。
has-a-gm = 這一團已經有 GM 了，可以請對方用 `/campaign gm` 再新增一位。
no-fight = 現在沒有戰鬥。GM 可以開始一場。
fight-running = 戰鬥已經在進行了。用 `action:show` 可以叫出戰況。
fights-differ = { $who }和{ $other }在不同的戰鬥裡。GM 可以用戰鬥指令的「加入」把其中一位移過來。
fight-nobody-free = 還能行動的角色都在別的戰鬥裡。請用 `who` 指定誰要移到這一場。
fight-elsewhere = **{ $who }** 在另一場戰鬥裡。要換到這一場，請找 GM。
fight-is-down = **{ $who }** 現在無法參戰：{ $state }。
fight-join-is-anothers = 這個按鈕是給別人的角色用的。請按**戰況**，再從那裡加入。
fight-outsider = 未參戰
one-of-group = { $name }（{ $count } 個裡的 1 個）
group-spared = 不會被攻擊：{ $who }
fight-has = 已經在這場戰鬥裡了：{ $who }
fight-lacks = 不在這場戰鬥裡：{ $who }
fight-whom-to-add = 誰要加入戰鬥？
fight-whom-to-remove = 誰要離開戰鬥？
fight-nobody-to-add = 還能行動的角色都在這場戰鬥裡了。
fight-nobody-to-remove = 這場戰鬥裡沒有人。
board-moved-on = 戰況已經更新了，請用最新的那張卡片。
no-targets = 沒有可以選的目標。GM 可以新增 NPC。
attacks-self = **{ $who }** 不能攻擊自己，請選別的目標。

## Characters

no-character = 你在這一團還沒有角色。
no-character-gm = 你在這一團沒有角色。請用 `who` 指定角色，或帶自己的角色加入。
attack-which-npc = 由誰攻擊？請用 `who` 指定：{ $npcs }。
no-own-characters = 你還沒有角色。回答幾個問題就能創角，也可以貼上現成的角色卡。
nobody-seated = 還沒有角色加入。
player-has-no-character = 那位玩家在這一團沒有角色。
character-gone = 那個角色已經離席或被刪除了。
character-left = **{ $who }** 已經離席了。
which-character = 請用 `who` 指定角色：{ $options }。
use-which = 你要用哪個角色？
not-yours = **{ $who }** 不是你的角色，只有該玩家或 GM 可以這麼做。
not-awaited = 這裡等的不是你的角色。
request-nobody-in-fight = 這個討論串的戰鬥裡沒有玩家角色，請用 `who` 指定要誰擲。
npc-hidden = **{ $who }** 是 NPC，只有 GM 看得到角色卡。
now-playing = 已經加入，可以開始玩了。
now-waiting = 角色已儲存，正在等 GM 按下**允許加入**。
still-waiting = **{ $who }** 要等 GM 按下**允許加入**才能上場。
    { $why }
not-admitted-yet = **{ $who }** 還在等 GM 按下**允許加入**。
edit-to-be-seated = 按**編輯**把角色卡改到符合限制，就會直接入座。
was-removed = GM 之前請 **{ $who }** 離席了。
has-died = **{ $who }** 已經過世了。準備好了，隨時可以帶新角色。
now-saved = 已儲存。到任何玩這個遊戲的團按**加入**，或用 `/char use` 就能上場。
now-active = 你現在使用的角色是 **{ $who }**。
replaces = 這會取代該玩家原本的 **{ $who }**。
char-exported = JSON 檔包含角色和目前的狀態；文字檔是可以直接貼上的格式。
delete-confirm = 確定要從每一團刪除 **{ $who }** 和身上的所有東西嗎？刪除後無法復原，可以先用 `/char export` 備份。
sheet-changed = 這個按鈕出現之後，**{ $who }** 的角色卡變動過了，請用最新的卡片。
nothing-changed = 這樣不會有任何改變。
import-title = 貼上角色卡
import-label = 角色卡（文字或 JSON）
import-hint = 姓名：…，下面接著寫特徵
import-both = `text` 和 `file` 請只填一個。
read-remark = 📝 與角色無關，沒有收進來：「{ $text }」
read-in-doubt =
    { $questions }
    角色卡還沒有儲存。請修改後再傳一次；如果這樣沒錯，請改用 `/char import`。
import-not-yet = 目前還沒有儲存。
import-other-game = 這是{ $found }的角色，但這一團玩的是{ $game }。
edit-which = 要編輯哪個部分？
edit-stale = 表單開著的時候，**{ $who }** 的這個部分變動過了。請用 `/char edit` 重新開啟。
edit-numbers-locked = **{ $who }** 已經在這一團上場了，數值只有 GM 能改；你仍然可以修改文字。
form-name = 姓名：
form-ready = 剛才慢了一點，請按下按鈕開啟表單。
button-reopen-form = 回去修改
form-returned = 這是你剛才輸入的內容，方便複製：

## The creation dialogue

create-which-game = 要創哪個遊戲的角色？
ask-name = 角色叫什麼名字？
guide-name = 用你自己的話說就好，也可以直接貼上整張角色卡。隨時都能發問，或修改前面的回答。
example-name = 露娜
ask-finish = 都好了嗎？
guide-finish = 角色卡沒問題就按 **{ button-done }**，或告訴我要改什麼。
draft-title = 創角
draft-begun-dm = 問題已經私訊給你了，請到私訊回答。
draft-begun-here = 問題已經貼在頻道裡了。
draft-dms-closed = 沒辦法私訊你，所以改在頻道裡問。
draft-needs-dm = 沒辦法私訊你，而這個對話別人也看得到。請開啟和我的私訊，在那裡使用 `/char create`。
draft-how-here = 請回覆這則訊息，或按**回答**。
draft-form-only = 這題比較私密：請按**回答**，不要打在頻道裡。
draft-problem = ⚠️ { $problem }
draft-so-far = 目前的角色卡
draft-changed = ✏️ { $changes }
draft-became = { $before } → { $after }
draft-undone = ↩️ { $changes }
draft-nothing-to-undo = 沒有可以復原的變更。
draft-no-change = 角色卡上已經是這樣了。
draft-not-understood = 我沒看懂，所以什麼都沒寫。請換個說法，或使用按鈕。
draft-numbers-do-not-fit = 我看不出每個數字是給哪一項的，請在數字前面加上名稱。
draft-finish-now = 就用這張角色卡完成嗎？
draft-finish-without = 要略過 { $left }，直接完成嗎？
draft-cancel-sure = 要丟掉這份草稿嗎？按 **{ button-confirm }** 刪除，按 **{ button-cancel }** 保留。
draft-removed = 已刪除 { $name }
draft-still-to-ask = 接著會問：{ $words }
draft-unclear-change = 我看不出要改哪裡，所以沒有改動。可以用下面的選單。
draft-rest-does-not-fit = 剩下的（{ $left }）沒辦法剛好放在這裡，請選一個數字。
button-next-question = 下一步
draft-no-hurry = 不急，慢慢來，這句我沒有記下。
draft-go-ahead = 準備好就告訴我吧。
draft-in-doubt = 你的意思是這樣嗎？{ $changes }
draft-list-adds = 現在打的會**加在**原本的清單後面；要刪除請用選單。
draft-answer-replaces = 現在打的會**取代**下面原本的；要保留請按**{ button-next-question }**。
draft-not-taken = 好，那句不算。
draft-no-such-entry = 目前的角色卡上找不到「{ $text }」，所以沒有改動。
draft-change = 修改某一項
draft-change-part = 修改{ $part }
draft-remove-entry = 刪除{ $name }
draft-part-name = 姓名
draft-ended-unfinished = 那一團已經封存，草稿也跟著結束了。到別的團用 `/char create` 可以重新開始。
draft-table-gone-saved = 那一團已經封存了，所以這個角色還沒加入任何一團。
ideas-name = 💡 可以從酒名、地名或寵物的名字借，也可以是綽號加職業：青梅、老槍、補鍋阿麻。
explain-name = 💡 這是大家在團裡稱呼這個角色的方式。用什麼語言都可以，之後也能改。
explain-changing = 💡 直接告訴我要改什麼，例如「我叫小美」或「刪掉廚藝」，也可以用選單。完成之後還能用 `/char edit` 修改。
explain-skipping = 💡 有**略過**按鈕的題目都可以不填。
explain-stopping = 💡 草稿會一直留著，用 `/char create` 就能接著做。按**取消**則會丟掉草稿。
draft-needs = 還有一題一定要回答：{ $question }
draft-nothing-read = 我讀不到這則訊息的文字。請打字回答，或按**回答**；檔案請用 `/char import`。
draft-reply-needs-ping = 回覆時要開啟提及，我才讀得到內容。請把 **@** 切成開啟再回覆一次，或按**回答**。
draft-not-in-the-open = 頻道裡大家都看得到，所以我沒有記下這個回答。你可以把那則訊息刪掉。
draft-not-yours = 那是別人的問題，或那份草稿已經結束了。請用 `/char create` 開始創角。
draft-moved-on = 你的草稿已經不在那一題了。請用最新的問題，或用 `/char create` 再叫出來。
draft-canceled = 草稿已取消。想重來請用 `/char create`。
draft-table-gone = 那一團已經封存了，這是你的角色檔案。到別的團用 `/char import` 就能加入。
dm-pointer = 你好！傳骰子給我（例如 `2d6+1`）就能擲骰。想創角的話，請到跑團的頻道使用 `/char create`。其他用法請看 `/help`。
chat-no-roll = @ 我再加上骰子，例如 `2d6+1`，我就會擲骰。其他用法請看 `/help`。
chat-not-in-public = 這句我沒有擲。請改用 `/roll` 送出同一句，我才能私下說明原因。
chat-role-mentioned = 你提及的是我的身分組，這樣 Discord 不會讓我看到內容。請從名單裡選標示「應用」的那個我，或改用 `/roll`。
note-near-private = 「{ $note }」和你角色卡上保密的文字很像，所以我沒有擲骰，也沒有貼出來。要把創傷算進去，請寫完整的名稱，或是 `mental 1` 這樣的代號；否則請換個說法。
only-owner-shares = 這會公開 **{ $who }** 的玩家已經設為保密的內容，所以只有本人可以這麼做。
line-no-character = 你在這一團還沒有角色。可以先加入，或直接擲骰子，例如 `2d6+1`。
line-no-subject = 看不出「{ $typed }」要擲什麼。開頭請寫骰子（例如 `2d6+1`），或 { $who } 的特徵：{ $options }。要花掉、得到或交出東西，請用 `/adjust`，或 `/char show` 上的按鈕。
line-needs-number = 「{ $word }」後面要接一個不太大的整數，例如「{ $word }1」。
line-no-subject-of-npc = 看不出「{ $typed }」要替 { $who } 擲什麼。請寫特徵或行動。
line-for-whom = 看不出要擲什麼。開頭請寫骰子，或這裡有角色卡的角色（例如 `狼 攻擊 甲`）。改角色卡用 `/adjust`，復原用 `/undo`，準備 NPC 用 `/cast`，說台詞用 `/say`，其他都在 `/campaign show`。
line-too-unclear = 這句話有太多種讀法。請把要算的和敘述分開，例如 `邏輯 繩子 難度2 我爬下去`。
line-which-of-them = 我看不出「{ $typed }」是哪幾個。請寫出編號，例如「{ $first }、2」。
line-not-yours = 只有打這句話的人能回答。
line-ask-action = 要擲哪一種？
line-ask-which = 你指的是哪一個？
line-ask-whether = 要算進「{ $what }」嗎？
line-ask-pump = 要泵幾顆？
line-ask-number = { $number } 是指什麼？
line-ask-secret = 這是暗骰嗎？
line-ask-unknown = 角色卡上找不到「{ $typed }」。要照平常的選擇進行嗎？
line-ask-other-target = 這裡沒有「{ $typed }」的角色卡，按**{ line-action-attack }**會打向你平常的目標。GM 可以在 `/cast` 幫他加上數值。
line-ask-veiled = 🔒 這句話還要再選一下。
line-button-show = 選擇
line-with = 算進 { $what }
line-without = 不算 { $what }
line-neither = 都不算
line-difficulty = 難度 { $number }
line-pump = 泵 { $number }
line-no-pump = 不泵骰
line-push = 勉強自己
line-helped-by = { $who } 幫忙
line-secret = 暗骰
line-open = 公開擲
line-action-check = 只是擲骰
line-action-attack = 攻擊
line-action-defend = 防禦
line-action-heal = 治療
line-action-help = 協力
line-action-sprint = 狂奔
line-action-cling = 生死檢定
line-action-recover = 康復檢定

## Undo and the log

nothing-to-undo = 沒有可以復原的動作。
undo-own-words-only = 擲骰、數值和物品的變動只有 GM 能復原，請 GM 用 `/undo`。玩家自己能復原的，只有描述這類不影響數值的修改。
undo-in-the-way =
    之後還有相關的動作，必須先復原。
    這個動作：{ $action }
    請先復原：{ $obstacle }
undo-changed-elsewhere =
    無法復原：其中的內容後來在這一團的紀錄之外變動過了。其他動作可以從 `/log show` 處理。
    { $action }
action-gone = 那個動作已經不在這一團的紀錄裡了。
action-undone = 這已經復原過了：{ $action }
action-replaced = 這個結果後來被修正或重骰了，目前的結果請看 `/log show`：{ $action }
action-final =
    結束表決和刪除資料無法復原。更早的動作可以從 `/log show` 處理。
    { $action }
action-note = 這只是一筆紀錄，無法復原：{ $action }
not-correctable = 這個動作無法修正，請改用復原。
reveal-not-yours = 只有擲骰的人或 GM 可以公開暗骰。
already-revealed = 這次暗骰已經公開了。
log-title = 紀錄（由新到舊）
log-empty = 紀錄裡還沒有東西。
log-pick = 查看其他動作
log-in-full = 詳細內容
log-exported = 「**{ $campaign }**」的紀錄。`log.md` 是全團都看過的內容；只有你看得到的部分在 `private.md`。
log-times = 日期和時間都是 UTC，加 8 小時就是台灣時間。
log-private = 這些動作有其他人沒看過的內容。{ log-times }
dice-title = 🎲 這一團擲過 { $total } 顆骰
dice-face = **{ $face }** × { $count }（{ $share }）
dice-none = 這一團還沒有公開擲過六面骰。
dice-too-few = 骰子還太少，看不出是否異常，至少要 { $enough } 顆。
dice-ordinary = 沒有異常：公平的骰子約有 { $chance } 的機率會這麼不平均，甚至更不平均。
dice-unusual = 這很少見：公平的骰子只有約 { $chance } 的機率會這麼不平均。不過一百團裡總會有一團遇上。

## Names and numbers that were typed

name-empty = 名稱至少要有一個看得見的字。
name-ambiguous = 「{ $typed }」可能是：{ $options }。你指的是哪一個？
name-one-at-a-time = 「{ $typed }」不只一個，這裡一次只能填一個。
name-near = 找不到「{ $typed }」。你是指 { $options } 嗎？
name-unseparated = 找不到「{ $typed }」。要指定多個，請用逗號隔開。可以選的有：{ $options }。
name-unknown = 找不到「{ $typed }」。可以選的有：{ $options }。
name-no-options = 找不到「{ $typed }」：目前沒有任何可以選的。
only-talks = **{ $who }** 只會說話，在這裡沒有角色卡，所以不能當成目標、調整或給東西。GM 可以在 `/cast` 補上數值，再按**登場**。
out-of-range = { $what }必須在 { $low } 到 { $high } 之間，不能是 { $value }。
too-many = { $what }：這樣會是 { $count }，上限是 { $limit }。
too-long = { $what }：「{ $text }」有 { $length } 個字，上限是 { $limit } 個字。
what-name = 名稱
what-note = 註解
what-trauma = 創傷
what-description = 描述
what-language = 語言
what-difficulty = 難度
what-pool = 骰池的骰數
what-dice = 骰數
what-sides = 骰子的面數
what-brackets = 括號數
what-repeats = 重複次數
what-notation-length = 算式的字數
what-characters = 你的角色數
what-seats = 一團的角色與 NPC 數
what-npcs = NPC 的數量
what-targets = 目標數
what-team = 一起行動的人數
read-change = 看不懂「{ $text }」。請寫成 `-1`、`+2`、`=3`、`+1d3` 或 `回滿`。
read-number = 「{ $text }」不是整數。
read-no-name = 找不到姓名。請在角色卡開頭寫一行，例如 `姓名：露娜`。
read-label-twice = 同一個欄位出現了兩次，第二次在「{ $text }」前面。一次請只貼一個角色。
notation-unreadable = 沒辦法擲「{ $text }」。請寫成 `1d100` 或 `4d6kh3+2` 這樣的格式。
notation-unreadable-part = 沒辦法擲「{ $text }」：從「{ $part }」開始看不懂。請寫成 `4d6kh3+2` 這樣的格式，註解空一格接在後面。
notation-unclosed = 沒辦法擲「{ $text }」：有一個括號少了右半邊。
notation-unsummed = { $dice } 的骰子不會加總，所以不能拿來計算。要數成功骰請寫 `5b6>=4`，要加總請寫 `5d6+1`。
notation-by-zero = 算到「{ $part }」時除數是 0，沒辦法算下去。
notation-endless = 這會擲超過 { $limit } 顆骰子，超出上限了。

## Files

file-too-big = 太大了：檔案最多 { $limit } KiB。
file-empty = 內容是空的。
file-picture = 這是圖片。我只看得懂文字，或 JSON 格式的角色卡。
file-not-text = 這不是文字檔。請存成純文字；角色卡也可以存成 JSON。
file-encoding = 無法判斷檔案的編碼，請存成 UTF-8 文字檔。
file-not-fetched = 無法從 Discord 取得這個檔案，請重新附加。
file-broken-json = JSON 在第 { $line } 行第 { $column } 個字有錯，請檢查是否少了逗號、引號或括號。
file-not-one-character = 角色檔案必須是單一個 JSON 物件，和 `/char export` 匯出的一樣。
file-newer-format = 這個檔案的 format 是 { $format }，來自較新版的機器人；我只看得懂 format { $known }。
file-missing-key = 檔案裡缺少「{ $key }」。
file-repeated-key = 檔案裡同一個地方出現了兩次「{ $key }」。
file-wants-text = 檔案裡的「{ $key }」必須是文字。
file-wants-number = 檔案裡的「{ $key }」必須是 { $low } 到 { $high } 的整數，不能是「{ $text }」。
file-wants-one-of = 檔案裡的「{ $key }」必須是其中之一：{ $options }。
file-wants-list = 檔案裡的「{ $key }」必須是清單。
file-wants-object = 檔案裡的「{ $key }」必須是物件。

## Help. Tests run every example.

help-start =
    {""}**想參加**
    按開團卡片上的**加入**，照著問題回答。
    `/char show` 是你的角色卡，能做的事都有按鈕。
    `/roll` 用一句話寫你要做的事。單純擲骰在哪裡都行：`/roll dice:2d6+1`

    {""}**想帶團**
    `/campaign start` 在頻道開團，你就是 GM。
    `/campaign show` 把現在能做的事列成按鈕。
    `/cast` 私下準備遭遇和線索。
    `/adjust` 用一行調整任何角色卡。
    `/say` 替 NPC 說話。
    `/undo` 復原弄錯的那一步。

    會這些就夠了，下面幾頁供查閱。
help-characters =
    想打字行動，就 @ 我再寫要做什麼，例如 `邏輯 難度2`。在我讀得到所有訊息的團，直接打 `.r 邏輯 難度2`，或在貼文裡寫 `[[邏輯 難度2]]` 也行。

    `/char use` 切換角色。`/char import` 和 `/char export` 匯入、匯出角色卡。
    `/me language language:zh-TW` 設定私人回覆的語言。`/me export` 匯出、`/me forget` 刪除所有與你有關的資料。
help-gm =
    玩家的按鈕你都可以代按，也可以在指令加上 `who`。
    擲骰卡片上**更多**裡的**修正**會用原本的骰子重新判斷。更早的動作和暗骰請看 `/log show`。

    `/roll dice:1d100 secret:True` 是暗骰，只有擲骰的人和 GM 看得到。
    `/risus odds dice:4 difficulty:2` 和 `/eotw odds value:3 difficulty:1` 計算精確機率。
    `/campaign export` 匯出所有角色卡和紀錄。

## The practice table

demo-campaign = 練習團
demo-channel = 練習桌
demo-gm = GM
demo-player = 玩家 { $number }
demo-newcomer = 新玩家
demo-sample-channel = 範例場次
demo-welcome =
    這是練習桌：機器人是真的，Discord 是模擬的，這裡的東西都不會保留。
    上方的**目前身分**可以換人，**歡迎卡**可以叫回這張卡。
demo-typing = 也可以在下方輸入 `/`，再從清單選指令（直接貼上只會當成聊天）。{ $ideas }
demo-button-roll = 擲第一把骰
demo-button-encounter = 帶一場遭遇
demo-button-scene = 帶一段場景
demo-button-create = 聊天創角
demo-button-replay = 看範例團錄
demo-button-switch = 改玩{ $game }
demo-button-back = 回練習桌
demo-hint-encounter = 你現在是 GM，這是事先用 `/cast` 準備的遭遇。按**開戰**，再用上方的**目前身分**換成玩家來行動。
demo-hint-scene = 你現在是 GM。按**登場**，從選單出示線索，再按**抽**。然後用上方的**目前身分**換成玩家，就能閱讀和拿取。
demo-hint-create = 你現在是新玩家，剛用了 `/char create`。在下方用自己的話回答就好。
demo-hint-replay = 上面是另一團跑完的一小段，`/session replay` 把它整理成了團錄。下載 **replay.html** 打開看看。
demo-page-title = 末日酒吧練習桌
demo-page-viewer = 目前身分
demo-page-welcome = 歡迎卡
demo-page-earlier = 較早的訊息
demo-page-newer = 較新的訊息

## Choices in commands

choice-en = English
choice-zh-TW = 繁體中文
choice-auto = 跟隨 Discord
choice-dm = 私訊
choice-here = 這個頻道
choice-active = 正常
choice-out = 退場
choice-show = 查看
choice-start = 開始
choice-next = 下一輪／換邊
choice-end = 結束
choice-add = 加入
choice-remove = 移出
choice-characters = 角色
choice-gm = GM 專區

## Commands, at most 80 characters each. An option's own description overrides the shared one below.

command-campaign = 這個頻道的團
command-campaign-start = 在這裡開團，由你擔任 GM
command-campaign-show = 查看角色和待處理的事；GM 的按鈕也在這裡
command-campaign-settings = GM：變更團名、語言、聊天擲骰或加入審核
command-campaign-gm = 新增或移除 GM
command-campaign-gm-option-remove = 改為移除這位 GM
command-campaign-end = GM：封存這一團，空出頻道
command-campaign-export = GM：把所有角色卡和紀錄匯出成 zip
command-char = 角色與角色卡
command-char-create = 回答問題來創角，或繼續你的草稿
command-char-import = 匯入現成的角色卡
command-char-show = 查看角色卡，也能擲骰、使用物品、交給別人和編輯
command-char-edit = 編輯角色卡
command-char-export = 把角色卡匯出成 JSON 和文字檔
command-char-use = 帶自己的角色加入，或切換角色
command-char-use-option-name = 你的角色
command-char-leave = 離席；GM 可以移除任何角色
command-char-leave-option-who = 一個或多個角色名稱，或一群 NPC
command-char-delete = 永久刪除自己的角色
command-char-delete-option-name = 你的角色
command-char-status = GM：讓角色退場或回到場上
command-trait = GM：調整特徵骰或特徵數值
command-trait-option-trait = 要調整的特徵；可以填好幾個，或「全部」
command-undo = 復原這裡最近的動作和它的所有後果
command-log = 這一團的紀錄
command-log-show = 最近的動作；GM 可以復原或修正
command-log-show-option-who = 只看這個角色的動作
command-log-export = 把紀錄匯出成 Markdown 和 JSON Lines
command-log-dice = 統計這一團各個骰面出現的次數
command-roll = 擲骰子，或用你的角色卡擲骰
command-roll-option-dice = 例如 1d100、4d6kh3+2、5b6>=4、浪人劍客 泵1 難度2、敏捷 難度1 勉強
command-me = 你的語言與資料
command-me-language = 設定私人回覆的語言
command-me-language-option-language = 你的語言
command-me-export = 匯出所有與你有關的資料
command-me-forget = 刪除所有與你有關的資料
command-help = 入門說明與規則摘要
option-game = 哪個遊戲
option-name = 名稱
option-language = 公開卡片的語言
option-chat = 沒有 @ 機器人的訊息也擲骰。頻道裡有別的骰子機器人時請關閉
option-approve = 新角色都要等 GM 允許加入
option-user = 哪位使用者
option-remove = 改為移除
option-where = 要在哪裡問答
option-text = 貼上角色卡
option-file = 角色卡的文字檔或 JSON 檔
option-who = 角色名稱，或 @ 玩家
option-target = 目標的名稱，或 @ 玩家
option-status = 新的狀態
option-change = 例如 -1、+2、=3、-1d3 或「回滿」
option-full = 調整特徵骰的上限，而不是目前的骰數
option-note = 註解
option-secret = 暗骰：只有擲骰的人和 GM 看得到
option-topic = 想看的主題
option-action = 查看戰況；GM 可以開始、進入下一輪、結束，或加入、移出角色
option-count = 數量；會自動編號
option-ally = 友方：和玩家站在同一邊
what-text-length = 文字的字數
what-lines = 行數
not-in-this-game = 這一團的遊戲沒有這項規則。
deed-npc-left = **{ $who }** 離場了。
