"""One folder for each feature and each game: its commands and buttons, its documents and its cards."""
