"""The text form of a sheet: reading what people paste, and writing it back."""

from bot.rules.risus.text.reading import looks_like_sheet, read_sheet, read_traits, reading_notes
from bot.rules.risus.text.writing import write_sheet, write_traits

__all__ = ["looks_like_sheet", "read_sheet", "read_traits", "reading_notes", "write_sheet", "write_traits"]
