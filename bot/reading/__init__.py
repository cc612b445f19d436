"""People's text, in any game: words, numerals, lines, talk and files."""
