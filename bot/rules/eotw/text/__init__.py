"""The text form of a sheet: reading what people paste, and writing it back."""

from bot.rules.eotw.text.reading import looks_like_sheet, read_sheet, reading_notes
from bot.rules.eotw.text.writing import write_sheet

__all__ = ["looks_like_sheet", "read_sheet", "reading_notes", "write_sheet"]
