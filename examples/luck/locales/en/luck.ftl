# What the shared cogs ask of every game: its name, its page of /help,
# and what to try when someone uses another game's command at its table.
choice-luck = Luck
help-luck = `/luck try` rolls a die: 4 or more succeeds, and a failure costs a point of luck.
luck-commands = `/luck try` or `/luck fight`

command-luck = Luck
command-luck-try = Try your luck
command-luck-fight = GM: start a fight

luck-luck = Luck
luck-left = Luck { $luck }
luck-out = out of luck
luck-run-out = { $who } has no luck left to try.
luck-not-a-sheet = Write the name on one line, and `Luck 3` on the next.

# The practice table: what to try there, and its three characters.
demo-luck-ideas = `/luck try`, `/luck fight`
demo-luck-sheet-1 =
    Fay
    Luck 3
demo-luck-sheet-2 =
    Hal
    Luck 3
demo-luck-sheet-3 =
    Ida
    Luck 3
