"""Showing and editing a sheet, its equipment, and advancement."""
