"""Code that the docs quote."""
