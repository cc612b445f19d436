## /me

language-now = 給你的私人回覆使用{ $language }。
me-exported = 這是我們儲存的、所有與你有關的資料。
forget-confirm = 確定要刪除你所有的角色、登場人物、圖片、草稿、設定，以及你在每一團留下的紀錄嗎？刪除後無法復原，可以先用 `/me export` 備份。已經貼在 Discord 的訊息不會消失，但之後的團錄不會收錄你的發言。
forget-confirm-only-gm =
    ⚠️ 你是 **{ $campaigns }** { $more ->
        [0] {""}
       *[other] 和另外 { $more } 團
    }唯一的 GM。你的資料刪除後，那裡已入座的玩家都可以接手，並看到暗骰和 NPC 的角色卡。想指定人選，請先在那一團用 `/campaign gm`；也可以用 `/campaign end` 封存那一團。

    { forget-confirm }
forgotten = 全部刪除了。
forgetting = 你的角色和設定已經刪除，正在清除各團的紀錄。就算你先離開或我重新啟動，也會繼續清完。
deed-erased = 這個動作的其中一位參與者已刪除自己的資料。

## Confirm and Cancel

confirmation-canceled = 已取消，沒有任何變動。
