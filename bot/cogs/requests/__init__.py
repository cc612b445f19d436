"""A GM's request for a roll."""
