"""A table, in any game, with no Discord in it."""
