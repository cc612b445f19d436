"""Draws cards, as Components V2, and forms, inside Discord's limits."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Any, TypeVar

import discord
from discord import ComponentType, ui

from bot import i18n
from bot.framework import components
from bot.framework.components import Component, Rendered, Upload, component
from bot.framework.symbols import Symbols
from bot.i18n import Language
from bot.phrases import Text, phrase
from bot.ui import pictures
from bot.ui.cards import MENU_PAGE, Button, Card, File, Form, Menu, Picture, Press, fingerprint
from bot.ui.formatting import is_small

T = TypeVar("T")

FIELD_LENGTH = 4000
_MESSAGE_LENGTH = 4000  # Of all the text in a Components V2 message.
_TITLE_LENGTH = 400
_CONTENT_LENGTH = 2000  # Of a plain message.
_NOTIFICATION_LINES, _NOTIFICATION_LINE_LENGTH = 2, 300  # Under its title.
_FOOTER_LENGTH = 100  # Room for the page number.
_ROWS = _ROW_WIDTH = 5  # Choices beyond these go on further pages: a message has 40 components.
_LINES_BESIDE_THUMBNAIL = 3  # It narrows them on a phone, so a longer card has only its title there.
_BOLD = re.compile(r"(\\.)|\*\*")  # Ours; a user's asterisks are escaped.
_QUOTE = re.compile(r"(?:^> .*\n)+", re.MULTILINE)
_KEPT_TOGETHER = re.compile(r"(?<=\w) (?=×?\d)|(?<=\d) (?=→)|(?<=→) (?=×?\d)")  # "Sword 5 → 3" is one thing.
_COLORS = {"plain": 0x8A8F98, "good": 0x2E9E5B, "bad": 0xD14B42, "waiting": 0xE0A030}
_STYLES = {
    "plain": discord.ButtonStyle.secondary,
    "primary": discord.ButtonStyle.primary,
    "success": discord.ButtonStyle.success,
    "danger": discord.ButtonStyle.danger,
}


def shorten(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"


def _chunks(items: Sequence[T], size: int) -> list[Sequence[T]]:
    return [items[start : start + size] for start in range(0, len(items), size)]


def _at(pages: Sequence[T], page: int) -> T:
    return pages[min(page, len(pages) - 1)]


def split_lines(lines: Sequence[str], limit: int) -> list[str]:
    """The lines joined into as few texts as fit the limit, and always at least one."""
    pages = [""]
    for line in lines:
        for start in range(0, len(line) or 1, limit):
            piece = line[start : start + limit]
            if pages[-1] and len(pages[-1]) + 1 + len(piece) > limit:
                pages.append("")
            pages[-1] += ("\n" if pages[-1] else "") + piece
    return pages


@dataclass(frozen=True)
class Renderer:
    """Draws in one language, with buttons that lead back to one campaign."""

    symbols: Symbols
    language: Language
    scope: int = 0
    pictures: Mapping[int, bytes] = field(default_factory=dict)  # A card goes without any that is not here.

    def card(
        self, card: Card, page: int = 0, ping: Sequence[int] | None = None, *, by_dm: bool = False
    ) -> Rendered:
        """It mentions whom the card names, and `ping` too. Given `ping`, it notifies only those."""
        mentioned = list(dict.fromkeys([*card.ping, *(ping or ())]))
        mentions = components.mentions_of(mentioned)
        heading = [] if card.title is None else [self._title(card.title)]
        room = _MESSAGE_LENGTH - _FOOTER_LENGTH - len(mentions) - sum(map(len, heading))
        texts = self._pages(card, room)
        rows, page, pages = self._controls(card, page if card.pager else 0, len(texts))
        body, files = [*heading, _at(texts, page)], list(card.files)
        if card.pager and pages > 1:
            body.append(self._markdown(phrase("page-of", page=page + 1, pages=pages)))
        elif len(texts) > 1:  # Nothing can show this card again, so all of it comes as a file.
            whole = "\n".join(i18n.for_file(line, self.language) for line in card.lines if line is not None)
            files.append(File("card.md", whole.encode()))
            body.append(self._markdown(phrase("page-attached")))

        picture = self._file_of(card.picture)
        faces = [file for each in card.faces for file in self._file_of(each)]
        uploads = self._uploads([*faces, *picture, *files])
        captioned = [
            components.beside(_text_blocks(f"**{self._markdown(face.alt or '')}**"), *upload)
            for face, upload in zip(faces, uploads, strict=False)
        ]
        has_thumbnail = bool(picture and card.picture and card.picture.is_thumbnail)
        opening = _laid_out("\n".join(body).strip(), uploads[len(faces) :], has_thumbnail)
        inside = [*opening, *captioned, *rows]
        container = component(ComponentType.container, accent_color=_COLORS[card.tone], components=inside)
        pinged = list(dict.fromkeys(card.ping if ping is None else ping))
        notification = self._notification(card, heading, mentions) if pinged or by_dm else ""
        return Rendered(container, uploads, mentioned, pinged, notification)

    def _notification(self, card: Card, heading: list[str], mentions: str) -> str:
        """The card's opening, in whole lines: a cut could lay a spoiler open."""
        opening = [line for line in card.lines if line is not None and not is_small(line)]
        lines = (i18n.markdown(line, self.language) for line in opening[:_NOTIFICATION_LINES])
        words = [*heading, *(line for line in lines if len(line) <= _NOTIFICATION_LINE_LENGTH)]
        return "\n".join([*words, mentions]).strip()[:_CONTENT_LENGTH]

    def _title(self, title: Text) -> str:
        unstyled = _BOLD.sub(r"\1", self._markdown(title))
        return f"**{shorten(unstyled, _TITLE_LENGTH)}**"

    def _pages(self, card: Card, room: int) -> list[str]:
        """An emoji takes about 30 characters, so a card with too many dice to fit has them as text."""
        lines = [line for line in card.lines if line is not None]
        pages = split_lines([self._markdown(line, self.symbols.emojis) for line in lines], room)
        return pages if len(pages) == 1 else split_lines([self._markdown(line) for line in lines], room)

    def _markdown(self, text: Text, emojis: Mapping[str, str] = {}) -> str:
        markdown = self.symbols.with_mentions(i18n.markdown(text, self.language, emojis))
        return _KEPT_TOGETHER.sub("\N{NO-BREAK SPACE}", markdown)

    def _file_of(self, picture: Picture | None) -> list[File]:
        if picture is None or picture.id not in self.pictures:
            return []
        return [File(pictures.file_name(picture.id), self.pictures[picture.id], picture.alt)]

    def _uploads(self, files: Sequence[File]) -> list[Upload]:
        names = upload_names(file.name for file in files)
        return [
            (replace(file, name=name), self._label(file.alt, 1024) if file.alt else None)
            for file, name in zip(files, names, strict=True)
        ]

    def modal(self, form: Form) -> ui.Modal:
        modal = ui.Modal(title=self._label(form.title, 45), custom_id=self._id(form.submit))
        for each in form.fields:
            box: ui.TextInput[Any] = ui.TextInput(
                custom_id=each.name,
                default=each.value or None,
                placeholder=self._label(each.hint, 100) if each.hint else None,
                style=discord.TextStyle.paragraph if each.long else discord.TextStyle.short,
                required=each.required,
            )
            modal.add_item(ui.Label(text=self._label(each.label, 45), component=box))
        modal.stop()  # It is answered by its id, so discord.py need not hold it in memory.
        return modal

    def _controls(self, card: Card, page: int, text_pages: int) -> tuple[list[Component], int, int]:
        rows: list[Sequence[Button] | Menu] = []
        for row in card.rows:
            if not isinstance(row, Menu):
                rows += _chunks(row, _ROW_WIDTH)
            elif row.options:
                rows.append(row)
        choices = _chunks(card.choices, max(1, _ROWS - len(rows)) * _ROW_WIDTH) or [()]
        menu_pages = [len(_chunks(row.options, MENU_PAGE)) for row in rows if isinstance(row, Menu)]
        pages = max(text_pages, len(choices), *menu_pages)
        page = min(page, pages - 1)
        items: list[list[Component]] = [
            [self._select(row, page)] if isinstance(row, Menu) else [self._button(button) for button in row]
            for row in [*_chunks(_at(choices, page), _ROW_WIDTH), *rows]
        ]
        if card.pager and pages > 1:
            turns = [("◀", page - 1), ("▶", page + 1)]
            arrows = [
                self._button(replace(card.pager, label=label), to) for label, to in turns if 0 <= to < pages
            ]
            items.append(arrows)
        return [component(ComponentType.action_row, components=row) for row in items], page, pages

    def _button(self, button: Button, page: int = 0) -> Component:
        label, style = self._label(button.label, 80), _STYLES[button.style].value
        return component(ComponentType.button, label=label, style=style, custom_id=self._id(button, page))

    def _select(self, menu: Menu, page: int) -> Component:
        options = _at(_chunks(menu.options, MENU_PAGE), page)
        return component(
            ComponentType.select,
            custom_id=self._id(menu, page),
            placeholder=self._label(menu.placeholder, 100),
            min_values=menu.least,
            max_values=min(menu.most, len(options)),
            options=[
                {"label": self._label(option.label, 100), "value": option.value, "default": option.chosen}
                for option in options
            ],
        )

    def _id(self, control: Button | Menu, page: int = 0) -> str:
        return Press(control.verb, self.scope, control.record_id, str(control.arg), page).custom_id

    def _label(self, text: Text, limit: int) -> str:
        return shorten(i18n.plain(text, self.language), limit)


def _laid_out(text: str, uploads: Sequence[Upload], has_thumbnail: bool) -> list[Component]:
    """The text and then the files; but a thumbnail, the first of those, stands beside the opening."""
    if not (has_thumbnail and text):
        return [*_text_blocks(text), *(components.placed(file, alt) for file, alt in uploads)]
    lines = text.split("\n")
    beside = len(lines) if len(lines) <= _LINES_BESIDE_THUMBNAIL else 1
    opening, rest = "\n".join(lines[:beside]), "\n".join(lines[beside:])
    return [components.beside(_text_blocks(opening), *uploads[0]), *_laid_out(rest, uploads[1:], False)]


def _text_blocks(text: str) -> list[Component]:
    """A note's quote ends its own block: some Markdown readers run a quote on into the next line."""
    quote = _QUOTE.search(text)
    blocks = [text[: quote.end()], text[quote.end() :]] if quote else [text]
    return [components.text_display(block.strip()) for block in blocks if block.strip()]


_STEM_LENGTH = 60
_EXTENSION = re.compile(r"(?:\.bbcode)?\.[A-Za-z0-9]+$")
_UNSAFE = re.compile(r"[^A-Za-z0-9-]+")
_SPOILER = re.compile(r"^SPOILER(?=_)")  # Discord hides such a file, and discord.py may rename it.


def upload_names(names: Iterable[str]) -> list[str]:
    """For the files of one message, which differ even where case is ignored. A card shows a file through
    `attachment://`, where only plain ASCII is sure to work."""
    taken: dict[str, str] = {}
    for name in names:
        ending = extension[0] if (extension := _EXTENSION.search(name)) else ""
        stem = _ascii_stem(name.removesuffix(ending))
        numbered = (f"{stem}-{number}{ending}" if number > 1 else stem + ending for number in count(1))
        free = next(each for each in numbered if each.lower() not in taken)
        taken[free.lower()] = free
    return list(taken.values())


def _ascii_stem(stem: str) -> str:
    """Where letters are lost, a fingerprint keeps two names' files apart in a folder of downloads."""
    unaccented = "".join(c for c in unicodedata.normalize("NFKD", stem) if not unicodedata.combining(c))
    kept = _SPOILER.sub("Spoiler", _UNSAFE.sub("_", unaccented)[:_STEM_LENGTH].strip("_-"))
    if kept and not any(c.isalnum() and not c.isascii() for c in unaccented):
        return kept
    has_letters = any(c.isalpha() for c in kept)
    return "-".join(filter(None, ["" if has_letters else "lastcall", kept, fingerprint(stem)]))
