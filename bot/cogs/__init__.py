"""The commands and buttons. Each opens the table, calls a rule, and says what came of it."""
