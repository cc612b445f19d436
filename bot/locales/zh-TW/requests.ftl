## A GM's request

request-answered = 📣 回應 GM 的要求
request-unanswered-by = ⌛ 沒有回應：{ $who }
request-skip-whom = 要略過誰？
request-skip-all = 全部略過
request-skip-several = 一次選幾個
request-correct-title = 修正這次要求
request-correct-hint = 還沒擲的人都會改用這個難度
request-corrected = ✏️ 已修正（{ $who }）：{ $title }
