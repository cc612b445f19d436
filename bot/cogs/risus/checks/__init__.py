"""Checks, alone and in teams."""
