"""Live cards are drawn once for each state of a table, and reused."""

from bot.framework.client import Cog
from bot.framework.decorators import live
from bot.table import live_cards
from bot.table.table import Table
from bot.ui.cards import Card


class Nosy(Cog):
    @live()
    def what_the_caller_sees(self, ctx):
        names = [each.name for each in Table(ctx).characters if Table(ctx).sees(each)]
        yield Card("In sight", names, key="in sight")


async def test_an_attack_draws_the_board_once(risus, monkeypatch):
    w, drawn, draw_all = risus, [], live_cards.draw_all
    await w.do(w.gm, "risus npc", name="Ogre", traits="Club 3")
    await w.do(w.gm, "risus defense", who="Ogre", trait="Club")
    await w.do(w.gm, "risus fight")

    def counting(ctx):
        drawn.append(ctx)
        return draw_all(ctx)

    monkeypatch.setattr(live_cards, "draw_all", counting)
    await w.do(w.amy, "risus attack", target="Ogre", trait="Sword", rolls="111111")
    assert len(drawn) == 1


async def test_a_card_is_not_drawn_as_the_gm_who_acted_would_see_it(risus):
    w = risus
    await w.do(w.gm, "risus npc", name="Troll", traits="Club 3")
    await w.env.bot.add_cog(Nosy(w.env.bot))
    shown = (await w.do(w.gm, "risus ask")).public
    assert "In sight" in shown
    assert "Troll" not in shown
