"""Last Call: dice and character sheets for tabletop games on Discord."""
