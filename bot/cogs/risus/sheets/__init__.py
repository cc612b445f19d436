"""Showing and editing a sheet, and its reward items."""
