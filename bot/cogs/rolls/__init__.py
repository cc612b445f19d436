"""Rolls that are typed as a line, in /roll or in chat."""
