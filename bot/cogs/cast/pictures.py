"""Pictures for a cast's NPCs, handouts and encounters."""

from collections.abc import Sequence

from bot.cogs.cast import casts
from bot.cogs.cast.casts import Prepared, Subject
from bot.errors import Refusal
from bot.framework.client import Cog
from bot.framework.decorators import press
from bot.phrases import phrase
from bot.reading import names
from bot.storage import pictures
from bot.storage.documents import Record
from bot.table.context import Context
from bot.ui.cards import Button, Card, Picture, notice
from bot.ui.formatting import small
from bot.ui.pictures import FULL_SIDE, PORTRAIT_SIDE, shrunk

Places = list[tuple[Record[Prepared], Subject]]


def by_label(records: Sequence[Record[Prepared]]) -> dict[str, Places]:
    """All that can have a picture. An NPC is the same person in every encounter; anything else that shares
    a name is told apart by a number."""
    alike: dict[tuple[str, Subject, int], Places] = {}
    for record, subject in casts.subjects(records):
        encounter = 0 if subject.kind == "npc" else record.id
        alike.setdefault((record.value.game, subject, encounter), []).append((record, subject))
    labels = names.distinct(subject.name for _, subject, _ in alike)
    return dict(zip(labels, alike.values(), strict=True))


async def set_or_show(ctx: Context, game: str | None, typed: str | None, upload: bytes | None) -> None:
    if typed is None:
        raise Refusal("cast-picture-for-what")
    places = names.find(typed, list(by_label(await casts.of_caller(ctx, game)).items()))
    record, subject = places[0]
    is_portrait = subject.kind == "npc"
    if upload is not None:
        data = ctx.compute(shrunk, upload, PORTRAIT_SIDE if is_portrait else FULL_SIDE)
        _set(places, await pictures.store(ctx.tx.connection, data, ctx.caller.id))
    if not (id := record.value.encounter.pictures[subject]):
        raise Refusal("cast-no-picture", name=subject.name)
    lines = [phrase(f"cast-picture-of-{subject.kind}"), small(record.value.encounter.title)]
    remove = Button(phrase("button-remove-picture"), "cast.remove-picture", id)
    ctx.reply_private(Card(subject.name, lines, [[remove]], picture=Picture(id, subject.name, is_portrait)))


def _set(places: Places, picture: int) -> None:
    for record, subject in places:
        casts.set_picture(record, subject, picture)


class CastPictures(Cog):
    @press("cast.remove-picture", anywhere=True)
    async def remove(self, ctx: Context) -> None:
        places = [
            (record, subject)
            for record, subject in casts.subjects(await casts.of_caller(ctx))
            if record.value.encounter.pictures[subject] == ctx.press.record_id
        ]
        if not places:
            raise Refusal("nothing-changed")
        _set(places, 0)
        ctx.reply_private(notice(phrase("cast-picture-removed", name=places[0][1].name)))
