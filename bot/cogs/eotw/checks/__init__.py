"""The game's tests. They are called checks here, to tell them from the project's."""
