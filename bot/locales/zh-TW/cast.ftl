## A GM's cast

command-cast = 私下準備遭遇和 NPC，再讓他們登場
command-cast-option-encounter = 要查看的遭遇
command-cast-option-file = 要加入的遭遇（文字檔）
button-bring-in = 登場
button-bring-more = 再加一批
button-cast-fight = 開戰
button-cast-delete = 刪除
cast-title = 你的登場人物：{ $game }
cast-which-game = 要看哪個遊戲的登場人物？
cast-empty = 還沒有準備任何遭遇。按**編輯**，或在 `/cast` 附上文字檔，寫法像這樣：
cast-private = 只有你看得到。NPC 登場時只會公布名字，筆記永遠不會公開。
cast-saved = 已儲存：{ $titles }。
cast-kept = 📝 **第 { $line } 行**「{ $text }」先存成筆記：{ $why }
cast-kept-more = 📝 另外還有 { $count } 行也是這樣。
cast-deleted = 已刪除 **{ $title }**。
cast-delete-confirm = 確定要刪除 **{ $title }** 和它的筆記嗎？刪除後無法復原。
cast-exported = 可以用任何編輯器修改，再附在 `/cast` 傳回來。
cast-exported-pictures = 把這個 zip 檔附在 `/cast` 傳回來，就能連同這些圖片一起還原。
cast-zip-too-big = zip 檔最多只能有一個文字檔和 { $count } 張圖片，合計 { $limit } MiB，而且要用一般的壓縮方式。
cast-ally = 友方
cast-note = 🔒 { $text }
cast-needs-table = 要讓他們登場，請到你擔任 GM 的 { $game } 團裡開啟。
cast-seated = 他們已經登場了。
cast-are-they-people = 這些可能是人物，也可能是你自己寫的文字：{ $who }。要向大家公布這些名字嗎？
button-cast-include = 一起登場
button-cast-omit = 略過這些
cast-below-prop = ❔ **第 { $line } 行**「{ $text }」沒有算進上面的線索或隨機表。要算進去，請接在上一行後面；如果是 NPC，請在上面空一行。
cast-seated-already = 那張卡片顯示之後，**{ $title }** 已經登場過了。要再讓一批新的登場嗎？
cast-gone = 你的登場人物裡沒有這場遭遇。
cast-no-npcs = **{ $title }** 裡沒有有數值的 NPC。
cast-form-label = 要新增或取代的遭遇
cast-form-label-more = 內容太長放不下：可在這裡新增或取代
cast-risus-hint =
    # 遭遇的標題
    > 只有你看得到的筆記
    混混 ×2：棍棒 2
    只會說話的人
    ! 線索：要給玩家看的內容
    ? 隨機表：繩子、2d6 金幣、沒有
cast-eotw-hint =
    # 遭遇的標題
    > 只有你看得到的筆記
    混混 ×2：2，傷害 1
    只會說話的人
    ! 線索：要給玩家看的內容
    ? 隨機表：繩子、2d6 金幣、沒有
cast-risus-example =
    # 渡船頭
    > 只有你看得到的筆記
    走私客 ×4：船鉤 2
    船夫（友方）：船槳 3、吹牛 2
    客棧老闆
    ! 信：半夜來找我。
    ? 貨物：繩子、米酒 ×3、沒有
cast-eotw-example =
    # 停車場
    > 只有你看得到的筆記
    感染者 ×8：2，傷害 1，上限 3
    護理師（友方）：2 3 3 3 2 3，防具 1
    管理員
    ! 字條：別打開那輛廂型車。
    ? 置物箱：手電筒、電池 ×3、沒有
cast-unreadable =
    這次沒有儲存，原本的登場人物也沒有變動。
    { $problems }
cast-problem = **第 { $line } 行**「{ $text }」：{ $why }
cast-no-title = 請先寫一行遭遇的標題，例如 `# 渡船頭`。
cast-title-twice = 上面已經有同樣標題的遭遇了。
cast-title-taken = 你已經有一場叫 **{ $title }** 的遭遇了，請換個標題。
cast-title-alone = 這個標題底下什麼都沒有。要移除遭遇，請開啟它再按**刪除**。
cast-not-a-line = NPC 要先寫簡短的名字，有數值的話再寫數值。筆記以 `>` 開頭，標題以 `#`、線索以 `!`、隨機表以 `?` 開頭。
cast-no-stats = 數值要寫在冒號後面，或緊接著的下幾行。
cast-labelled-note = 要給玩家看的線索請以 `!` 開頭，筆記則以 `>` 開頭。
cast-two-counts = 這一行寫了兩個數量，請只留一個，例如 `×3`。
cast-too-many-npcs = 這樣一場遭遇會有 { $count } 個 NPC，上限是 { $limit }。
cast-too-many-encounters = 遭遇太多了，上限是 { $limit } 場。
cast-line-too-long = 一行最多 { $limit } 個字。
cast-note-too-long = 一場遭遇或一個 NPC 的筆記最多 { $limit } 個字。
cast-too-big = 這次沒有儲存：登場人物的文字會超過 { $limit } KiB。請刪除一些遭遇，或縮短筆記。
what-encounters = 遭遇的數量
eotw-npc-stats = 請寫一個或六個數值，後面可以加傷害、防具和上限，例如 `2，傷害 1，上限 3`。其他文字請寫在 `>` 後面當筆記。
eotw-npc-filled-in = 沒寫到的特徵都當作 { $value }：{ $who }。
eotw-npc-given-twice = 「{ $text }」重複了。
import-npc-as-player = 要把這個 NPC 當成你自己的角色嗎？同團的人都會看得到角色卡。只有 GM 在自己的團裡匯入才會成為 NPC。
