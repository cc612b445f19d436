"""The engine: documents, contexts, history, undo and live cards. It knows no feature and no game."""
