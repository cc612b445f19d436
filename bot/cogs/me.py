"""/me: a person's language, and their rights over what is stored."""

import json
from dataclasses import asdict
from typing import Any, Literal

from bot.errors import Refusal
from bot.framework.client import Cog
from bot.framework.decorators import command, press
from bot.i18n import LANGUAGES
from bot.phrases import say
from bot.play import exports
from bot.play.announcements import entry_card
from bot.play.context import Call
from bot.play.documents import Preferences, Seat
from bot.play.events import Deed
from bot.play.table import labelled
from bot.storage import ballots, erasure
from bot.storage.documents import Record
from bot.storage.history import Entry
from bot.storage.transaction import PREFERENCES_ID
from bot.ui.cards import Button, Card, File, Offer, notice

_LARGEST_UNZIPPED = 4_000_000


class Me(Cog):
    @command("me language")
    async def language(self, call: Call, language: Literal["en", "zh-TW", "auto"] | None = None) -> None:
        if language is None:
            choices = [
                Button(say(f"choice-{each}"), "me.language", arg=each) for each in ("en", "zh-TW", "auto")
            ]
            call.whisper(
                Card(lines=[say("language-now", language=say(f"choice-{call.language}"))], choices=choices)
            )
        else:
            _set_language(call, language)

    @press("me.language", anywhere=True)
    async def language_pressed(self, call: Call) -> None:
        _set_language(call, call.press.arg)

    @command("me export", reads=True)
    async def export(self, call: Call) -> None:
        user_id, tx = call.caller.id, call.tx
        await tx.load_owned(user_id)
        owned = [record for record in tx.loaded(object) if record.owner == user_id]
        data = {
            "user_id": str(user_id),
            "documents": [
                {
                    "campaign": None if record.scope == user_id else str(record.scope),
                    "kind": record.kind.name,
                    "content": json.loads(record.kind.encode(record.value)),
                }
                for record in owned
            ],
            "actions": [
                exports.log_line(entry, entry_card(entry), call.language, whole=True)
                for entry in await _actions(call, owned)
            ],
            "open_ballots": [asdict(ballot) for ballot in await ballots.of_voter(tx, user_id)],
        }
        files = [File("my-data.json", json.dumps(data, ensure_ascii=False, indent=1).encode())]
        if len(files[0].data) > _LARGEST_UNZIPPED:
            files = [exports.zipped("my-data.zip", files)]
        if characters := labelled([record for record in tx.loaded(Seat) if record.owner == user_id]):
            files.append(exports.zipped("characters.zip", exports.sheet_files(call, characters)))
        call.whisper(Card(lines=[say("me-exported")], files=files))

    @command("me forget", reads=True)
    async def forget(self, call: Call) -> None:
        raise Offer(
            "forget-confirm", [Button(say("button-confirm"), "me.forget", call.caller.id, style="danger")]
        )

    @press("me.forget", anywhere=True)
    async def forget_confirmed(self, call: Call) -> None:
        if call.press.record != call.caller.id:
            raise Refusal("button-not-yours")
        await erasure.forget(call.tx, call.caller.id, blank=Deed(text=say("deed-erased")))
        call.whisper(notice(say("forgotten")))


async def _actions(call: Call, owned: list[Record[Any]]) -> list[Entry]:
    """The caller's own, and those of others that their characters took part in and that are no secret."""
    found = await call.tx.history.by_actor(call.caller.id)
    for seat in (record for record in owned if isinstance(record.value, Seat)):
        found += [
            entry for entry in await call.tx.history.involving(seat.scope, [seat.id]) if not entry.secret
        ]
    return sorted({entry.id: entry for entry in found}.values(), key=lambda entry: entry.number)


def _set_language(call: Call, choice: str) -> None:
    user_id = call.caller.id
    preferences = Preferences(next((language for language in LANGUAGES if language == choice), None))
    if record := call.tx.get(Preferences, PREFERENCES_ID, user_id):
        record.value = preferences
    else:
        call.tx.add(preferences, scope=user_id, owner=user_id, id=PREFERENCES_ID)
    call.whisper(notice(say("language-now", language=say(f"choice-{call.language}"))))
