"""Things in words, and the buttons that lead to them."""

from typing import Any, Literal

from bot.cogs.things import holders
from bot.cogs.things.documents import who_gave
from bot.cogs.things.holders import Carrying, Held, Holder
from bot.phrases import Text, joined, phrase
from bot.table.context import Context
from bot.table.documents import Character
from bot.table.table import Table
from bot.ui.cards import Button
from bot.ui.formatting import bold, captioned

Doing = Literal["use", "give", "drop", "take", "put"]

_LABELS: dict[Doing, str] = {
    "use": "button-use",
    "give": "button-give",
    "drop": "button-drop",
    "take": "button-take-from-stash",
    "put": "button-put",
}


def offered(holder: Holder[Any], doing: Doing) -> list[Held[Any]]:
    if doing == "use":
        return [each for each in holder.held if each.count]
    if doing == "drop":
        return holder.held if holder.may_drop else []
    return [each for each in holder.held if each.count != 0 or holder.carrying.is_single(each.thing)]


def _buttons(holder: Holder[Any], *doings: Doing) -> list[Button]:
    return [
        Button(phrase(_LABELS[doing]), "things.open", holder.id, doing)
        for doing in doings
        if offered(holder, doing)
    ]


def sheet_buttons(ctx: Context, character: Character[Any]) -> list[Button]:
    """For a sheet that is seated at this table."""
    if not ctx.tx.campaign or ctx.tx.campaign.ended or not (seated := Table(ctx).get(character.id)):
        return []
    return _buttons(holders.holder_of(Table(ctx), seated), "use", "give", "drop")


def stash_buttons(ctx: Context) -> list[Button]:
    table = Table(ctx)
    own = table.active(ctx.caller.id)
    if not table.game.find(Carrying) or not (own or (ctx.is_gm and table.players)):
        return []
    put = _buttons(holders.holder_of(table, own), "put") if own else []
    return [*_buttons(holders.stash_of(table), "take"), *put]


def in_the_stash(table: Table[Any]) -> list[Text]:
    carrying = table.game.find(Carrying)
    return [carrying.label(each.thing) for each in holders.stash_of(table).held] if carrying else []


def gift_lines(table: Table[Any]) -> list[Text]:
    """Who gave how many, of all that the players' characters and the stash hold."""
    if not table.game.find(Carrying):
        return []
    return [
        joined(holder.name, held.name, who_gave(held.lot.shares))
        for holder in (*(holders.holder_of(table, each) for each in table.players), holders.stash_of(table))
        for held in holder.held
        if held.count and any(share.giver for share in held.lot.shares)
    ]


def stash_lines(ctx: Context) -> list[Text]:
    """Nothing, while it is empty."""
    labels = tuple(in_the_stash(Table(ctx)))
    return [captioned(bold(phrase("things-stash")), labels)] if labels else []


def self_recorded_lines(table: Table[Any], character: Character[Any]) -> list[Text]:
    """For the cards on which a GM meets a character."""
    carrying = table.game.find(Carrying)
    if not (carrying and (held := holders.holder_of(table, character).self_recorded())):
        return []
    return [phrase("things-self-recorded-list", things=tuple(carrying.label(each.thing) for each in held))]
