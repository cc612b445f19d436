"""What fights share in every game."""
