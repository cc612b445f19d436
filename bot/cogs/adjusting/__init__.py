"""Changing any number on any sheet: /adjust, `.st` and /trait."""
