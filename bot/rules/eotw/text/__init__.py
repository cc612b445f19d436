"""The text form of a sheet: reading what people paste, and writing it back.

A paste goes through `layouts`, `lines` and `reading`, which hands each section to `parts`.
"""

from bot.rules.eotw.text.reading import looks_like_sheet, read_sheet
from bot.rules.eotw.text.writing import write_sheet

__all__ = ["looks_like_sheet", "read_sheet", "write_sheet"]
