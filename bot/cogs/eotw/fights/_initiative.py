"""Rolling for which side goes first."""

from dataclasses import dataclass
from typing import get_args

from bot.cogs.eotw import _labels, _results
from bot.cogs.eotw._documents import EotwTable, Fight, members_of, rules_of
from bot.phrases import Text, phrase
from bot.play.announcements import publish
from bot.play.events import RollEvent
from bot.play.fights import free_to_join, open_with
from bot.play.participants import thread_of
from bot.rules.eotw import fights, pools
from bot.rules.eotw.fights import Side
from bot.rules.eotw.pools import Roll
from bot.storage.documents import document
from bot.ui.cards import Card
from bot.ui.formatting import small


@document("eotw.initiative")
@dataclass(frozen=True, kw_only=True)
class Initiative(RollEvent):
    rolls: tuple[tuple[str, Roll], ...]
    first: Side

    def headline(self) -> Text:
        return phrase("eotw-initiative")

    def story(self) -> Card:
        lines: list[Text | None] = []
        for name, roll in self.rolls:
            lines += _results.dice_lines(roll, fights.INITIATIVE_STAT, phrase("bold", text=name))
        scores = (
            phrase("named", what=name, name=phrase("successes", count=r.successes)) for name, r in self.rolls
        )
        lines.append(small(self.headline(), *scores))
        return Card(phrase("eotw-goes-first", side=_labels.name_of(self.first)), lines)


def roll(table: EotwTable) -> None:
    """Open the fight, after a test by one of each side."""
    ctx = table.ctx
    sides = [members_of(table, side) for side in get_args(Side)]
    rollers = [side[fights.initiative_roller([each.sheet for each in side])] for side in sides]
    players, npcs = (
        pools.roll(fights.initiative_pool(each.sheet, rules_of(ctx)), ctx.d6) for each in rollers
    )
    winner = fights.initiative(players, npcs)
    open_with(table, Fight(first=winner, thread=thread_of(ctx)), free_to_join(table))
    rolls = ((rollers[0].name, players), (rollers[1].name, npcs))
    publish(ctx, Initiative(rolls=rolls, first=winner), rollers)
