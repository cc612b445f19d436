"""Characters: their seats, sheets, edits and exports."""
