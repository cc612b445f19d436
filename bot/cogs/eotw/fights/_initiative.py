"""Rolling for which side goes first."""

from dataclasses import dataclass
from typing import get_args

from bot.cogs.eotw import _labels, _results
from bot.cogs.eotw._documents import EotwTable, Fight, members_of, rules_of
from bot.errors import Refusal
from bot.phrases import Text, phrase
from bot.play.announcements import publish
from bot.play.events import RollEvent
from bot.rules.eotw import fights, pools
from bot.rules.eotw.fights import Side
from bot.rules.eotw.pools import Attempt, Roll
from bot.storage.documents import document
from bot.ui.cards import Card


@document("eotw.initiative")
@dataclass(frozen=True, kw_only=True)
class Initiative(RollEvent):
    rolls: tuple[tuple[str, Roll], ...]
    first: Side

    def headline(self) -> Text:
        return phrase("eotw-initiative")

    def story(self) -> Card:
        lines: list[Text | None] = [self.headline()]
        for name, roll in self.rolls:
            count = phrase("successes", count=roll.successes)
            lines += [
                phrase("named", what=phrase("bold", text=name), name=count),
                *_results.dice_lines(roll, "dexterity"),
            ]
        return Card(phrase("eotw-goes-first", side=_labels.name_of(self.first)), lines)


def roll(table: EotwTable) -> None:
    """Open the fight, after a test by the nimblest of each side."""
    ctx = table.ctx
    champions = []
    for side in get_args(Side):
        if not (able := [each for each in members_of(table, side) if each.sheet.status == "active"]):
            raise Refusal("eotw-initiative-needs-both")
        champions.append(max(able, key=lambda each: each.sheet.value("dexterity")))
    players, npcs = (
        pools.roll(pools.pool_for(each.sheet.value("dexterity"), Attempt(), rules_of(ctx).pool), ctx.d6)
        for each in champions
    )
    winner = fights.initiative(players, npcs)
    table.tx.add(Fight(winner))
    publish(
        ctx,
        Initiative(rolls=((champions[0].name, players), (champions[1].name, npcs)), first=winner),
        champions,
    )
