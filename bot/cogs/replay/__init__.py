"""A session's story, from its chat and its history."""
