"""A GM's private preparation."""
