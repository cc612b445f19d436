# The words of replay.html and replay.md.
replay-page-name = 團錄
replay-page-cast = 登場人物
replay-page-story = 本篇
replay-page-recap = 本場回顧
replay-page-hide-talk = 隱藏場外發言（括號內）
replay-page-gm = GM
replay-page-channel = 回到主頻道
replay-page-empty = 還沒有任何內容。
replay-page-counted = 成功骰
replay-page-uncounted = 未成功
replay-page-canceled = 已對消
replay-page-negative = 負面骰
replay-page-negative-canceled = 已對消的負面骰
replay-page-speaker = { $name }：
replay-page-part = { $title }（{ $number }／{ $count }）
replay-page-fight = ⚔️ 第 { $number } 場戰鬥
