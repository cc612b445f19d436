"""The creation chat's models: `train` writes them from the examples, and `measure` scores the bot."""
