"""Losing dice, and getting them back."""
