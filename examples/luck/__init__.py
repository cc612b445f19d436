"""Luck, the game that docs/adding-a-game.md builds. tests/test_example_game.py plays it."""
