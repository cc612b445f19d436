"""What characters and the stash hold, in any game: counting, gaining, spending and handing over."""
