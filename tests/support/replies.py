"""Reads what the bot posted, as people would see it."""

import io
import re
import zipfile
from collections.abc import Callable
from dataclasses import dataclass

from bot import i18n
from bot.framework.render import _COLORS
from bot.ui.dice_faces import EMOJIS
from bot.ui.formatting import dice_line

_EPHEMERAL = 64
_UPDATE_MESSAGE = 7  # A kind of first response.


def components_in(components):
    for component in components:
        yield component
        yield from components_in(component.get("components", []))


def controls_of(message):
    return [component for component in components_in(message.components) if "custom_id" in component]


def color_of(message):
    (container,) = (each for each in message.components if "accent_color" in each)
    return next(tone for tone, color in _COLORS.items() if color == container["accent_color"])


def raw_text(message):
    """Everything that a message shows, in Markdown."""
    parts = [message.content or "", *(embed.get("description", "") for embed in message.embeds)]
    parts += [each["content"] for each in components_in(message.components) if "content" in each]
    for control in controls_of(message):
        labels = [control.get("label", ""), *(option["label"] for option in control.get("options", []))]
        parts += map(i18n.escape, labels)
    return "\n".join(part for part in parts if part).replace("\xa0", " ")


def read(markdown):
    """As it reads on screen, with dice as [6] where they count, (6) where canceled, and 6 otherwise."""
    markdown = re.sub(r"(?:<:[a-z]+\d:\d+>)+", _dice_as_text, markdown)
    markdown = re.sub(r"(?<!\\)<(/[a-z ]+):\d+>", r"\1", markdown)
    markdown = re.sub("[\u2002\xa0]", " ", markdown)
    return re.sub(r"\\(.)|\*\*|`|^### |^-# ", r"\1", markdown, flags=re.MULTILINE)


def _dice_as_text(emojis):
    dice = [EMOJIS[name] for name in re.findall(r"<:(\w+):", emojis[0])]
    return dice_line([(face, look) for look, face in dice]).markdown


def _body(request):
    sent = request.json or {}
    return sent.get("data", sent)


def _is_edit(request):
    return request.method == "PATCH" or (request.json or {}).get("type") == _UPDATE_MESSAGE


def _mentioned(request):
    allowed = _body(request).get("allowed_mentions") or {}
    assert not (allowed.get("parse") or allowed.get("roles"))
    return map(int, allowed.get("users", []))


@dataclass
class Reply:
    """All that one action posted or edited, but for DMs to other people."""

    messages: list
    result: object
    requests: list
    download: Callable[[str], bytes]

    def _text(self, private=None):
        wanted = (m for m in self.messages if private in (None, bool(m.flags & _EPHEMERAL)))
        return read("\n".join(map(raw_text, wanted)))

    @property
    def text(self):
        return self._text()

    @property
    def public(self):
        return self._text(private=False)

    @property
    def private(self):
        return self._text(private=True)

    @property
    def form(self):
        """Each field's name and what it is filled in with."""
        fields = (label["component"] for label in self.result.modal["components"])
        return {field["custom_id"]: field.get("value") or "" for field in fields}

    @property
    def downloads(self):
        """Each attachment's name and bytes."""
        attachments = (attachment for message in self.messages for attachment in message.attachments)
        return [(each["filename"], self.download(each["url"])) for each in attachments]

    @property
    def files(self):
        """Each attachment by name, with the files in any zip in its place."""
        found = {}
        for filename, data in self.downloads:
            if filename.endswith(".zip"):
                archive = zipfile.ZipFile(io.BytesIO(data))
                found |= {name: archive.read(name) for name in archive.namelist()}
            else:
                found[filename] = data
        return found

    @property
    def everything(self):
        return self.text + "".join(data.decode(errors="ignore") for data in self.files.values())

    @property
    def pinged(self):
        """Who was notified. An edit notifies nobody."""
        return {user for request in self.requests if not _is_edit(request) for user in _mentioned(request)}

    @property
    def notifications(self):
        """What a locked phone shows of each new message: its plain text, and nothing of its components."""
        sent = (_body(request) for request in self.requests if not _is_edit(request))
        return [read(body["content"]) for body in sent if body.get("content")]

    def __contains__(self, words):
        return words in self.text

    def __repr__(self):
        return f"Reply({self.text!r})"
