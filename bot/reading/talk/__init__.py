"""What people say while they make a character, told apart by word lists. Nothing here knows a game."""
