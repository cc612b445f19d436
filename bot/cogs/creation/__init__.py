"""Making a character, by chat or from a pasted sheet."""
