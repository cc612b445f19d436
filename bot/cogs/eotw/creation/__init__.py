"""Making a character, and the table's vote on it."""
