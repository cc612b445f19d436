"""Fights, initiative and sprints."""
