"""The creation dialogue, the same for every game and for every way of answering."""
