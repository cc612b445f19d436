"""Keeps each table's public cards up to date in Discord."""
