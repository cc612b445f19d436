"""Free talk while a character is made: `model` finds a message's kind and spans, `edits` what they ask."""
