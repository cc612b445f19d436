## A GM's request

request-answered = 📣 Answers the GM's request
request-unanswered-by = ⌛ Went unanswered: { $who }
request-skip-whom = Whom do you want to skip?
request-skip-all = All of them
request-skip-several = Choose several
request-correct-title = Correct this request
request-correct-hint = For everyone who has yet to roll
request-corrected = ✏️ Corrected for { $who }: { $title }
