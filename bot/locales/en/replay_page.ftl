# The words of replay.html and replay.md.
replay-page-name = Replay
replay-page-cast = Cast
replay-page-story = The story
replay-page-recap = Recap
replay-page-hide-talk = Hide table talk (in brackets)
replay-page-gm = GM
replay-page-channel = Back at the table
replay-page-empty = Nothing has happened yet.
replay-page-counted = counts
replay-page-uncounted = does not count
replay-page-canceled = canceled
replay-page-negative = negative die
replay-page-negative-canceled = negative die, canceled
replay-page-speaker = { $name }:
replay-page-part = { $title } ({ $number } of { $count })
replay-page-fight = ⚔️ Fight { $number }
