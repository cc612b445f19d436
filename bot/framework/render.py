"""Draws cards and forms for Discord, inside its limits."""

import io
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeVar

import discord

from bot import i18n
from bot.i18n import Language
from bot.phrases import Text, phrase
from bot.ui.cards import MENU_PAGE, Button, Card, Form, Menu, Press

T = TypeVar("T")

FIELD_LENGTH = 4000
_PAGE_LENGTH = 3800  # Of an embed's 4,096, leaving room for the title and the page number.
_ROWS = _ROW_WIDTH = 5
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

    language: Language
    scope: int = 0

    def message(self, card: Card, page: int = 0) -> dict[str, Any]:
        """The arguments that send the card."""
        lines = [i18n.markdown(line, self.language) for line in card.lines if line is not None]
        texts = split_lines(lines, _PAGE_LENGTH)
        files = [self._file(file.name, file.data, file.alt) for file in card.files]
        view, page, pages = self._controls(card, page if card.pager else 0, len(texts))
        body = [_at(texts, page)]
        if card.title is not None:
            body.insert(0, "### " + shorten(i18n.markdown(card.title, self.language), 240))
        if card.pager and pages > 1:
            body.append(i18n.markdown(phrase("page-of", page=page + 1, pages=pages), self.language))
        elif len(texts) > 1:  # Nothing can show this card again, so all of it comes as a file.
            files.append(self._file("card.md", "\n".join(lines).encode(), None))
            body.append(i18n.markdown(phrase("page-attached"), self.language))
        embed = discord.Embed(description="\n".join(body).strip(), color=_COLORS[card.tone])
        if picture := next((file for file in card.files if file.alt), None):
            embed.set_image(url=f"attachment://{picture.name}")
        pinged = list(dict.fromkeys(card.ping))
        return {
            "content": " ".join(f"<@{user_id}>" for user_id in pinged) or None,
            "embed": embed,
            "view": view,
            "files": files,
            "allowed_mentions": discord.AllowedMentions(
                everyone=False, roles=False, replied_user=False, users=[discord.Object(id) for id in pinged]
            ),
        }

    def edit(self, card: Card, page: int = 0) -> dict[str, Any]:
        """The arguments that turn an existing message into the card."""
        message = self.message(card, page)
        message["attachments"] = message.pop("files")
        return message | {"allowed_mentions": discord.AllowedMentions.none()}

    def modal(self, form: Form) -> discord.ui.Modal:
        modal = discord.ui.Modal(title=self._label(form.title, 45), custom_id=self._id(form.submit))
        for field in form.fields:
            box: discord.ui.TextInput[Any] = discord.ui.TextInput(
                custom_id=field.name,
                default=field.value or None,
                placeholder=self._label(field.hint, 100) if field.hint else None,
                style=discord.TextStyle.paragraph if field.long else discord.TextStyle.short,
                required=field.required,
            )
            modal.add_item(discord.ui.Label(text=self._label(field.label, 45), component=box))
        modal.stop()  # It is answered by its id, so discord.py need not hold it in memory.
        return modal

    def _controls(self, card: Card, page: int, text_pages: int) -> tuple[discord.ui.View, int, int]:
        rows: list[Sequence[Button] | Menu] = []
        for row in card.rows:
            if not isinstance(row, Menu):
                rows += _chunks(row, _ROW_WIDTH)
            elif row.options:
                rows.append(row)
        room = (_ROWS - len(rows)) * _ROW_WIDTH
        fits = len(card.choices) <= max(0, room - 2 * bool(card.pager))
        choices = [card.choices] if fits else _chunks(card.choices, room - 2)
        menu_pages = [len(_chunks(row.options, MENU_PAGE)) for row in rows if isinstance(row, Menu)]
        pages = max(text_pages, len(choices), *menu_pages)
        page = min(page, pages - 1)
        items: list[list[discord.ui.Item[Any]]] = [
            [self._select(row, page)] if isinstance(row, Menu) else [self._button(button) for button in row]
            for row in [*_chunks(_at(choices, page), _ROW_WIDTH), *rows]
        ]
        if card.pager and pages > 1:
            turns = [("◀", page - 1), ("▶", page + 1)]
            arrows = [
                self._button(replace(card.pager, label=label), to) for label, to in turns if 0 <= to < pages
            ]
            if len(items) < _ROWS:
                items.append([])
            roomy = (row for row in reversed(items) if sum(item.width for item in row) <= _ROW_WIDTH - 2)
            next(roomy).extend(arrows)
        view = discord.ui.View(timeout=None)
        for number, row_items in enumerate(items):
            for item in row_items:
                item.row = number
                view.add_item(item)
        view.stop()  # As with a form.
        return view, page, pages

    def _button(self, button: Button, page: int = 0) -> discord.ui.Item[Any]:
        return discord.ui.Button(
            label=self._label(button.label, 80), custom_id=self._id(button, page), style=_STYLES[button.style]
        )

    def _select(self, menu: Menu, page: int) -> discord.ui.Item[Any]:
        options = _at(_chunks(menu.options, MENU_PAGE), page)
        return discord.ui.Select(
            custom_id=self._id(menu, page),
            placeholder=self._label(menu.placeholder, 100),
            min_values=menu.least,
            max_values=min(menu.most, len(options)),
            options=[
                discord.SelectOption(
                    label=self._label(option.label, 100), value=option.value, default=option.chosen
                )
                for option in options
            ],
        )

    def _id(self, control: Button | Menu, page: int = 0) -> str:
        return Press(control.verb, self.scope, control.record_id, str(control.arg), page).custom_id

    def _label(self, text: Text, limit: int) -> str:
        return shorten(i18n.plain(text, self.language), limit)

    def _file(self, name: str, data: bytes, alt: Text | None) -> discord.File:
        return discord.File(io.BytesIO(data), name, description=self._label(alt, 1024) if alt else None)
