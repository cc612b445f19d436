"""What a GM writes beside an NPC's name is theirs alone."""

import pytest

CAST = """# Depot
Old Tom (secretly infected): 2
Guard [infected] x2: 2
老湯（infected）：2
Okafor (infected, just talks)
Handout: infected at dawn"""


@pytest.mark.parametrize("button", ["bring-in", "cast-fight"])
async def test_the_table_meets_them_without_it(eotw, button):
    w = eotw
    await w.do(w.gm, "cast", file=("cast.txt", CAST.encode()))
    assert "Old Tom (secretly infected)" in (await w.do(w.gm, "cast", encounter="Depot")).private
    assert "Old Tom, Guard ×2, 老湯, Okafor" in (await w.press(w.gm, button)).public
    said = await w.do(w.gm, "say", text="okafor: Please stop")
    assert said.public.splitlines()[:2] == ["Okafor", "Please stop"]
    assert (await w.do(w.gm, "say", text="Tom: Go")).public.startswith("Old Tom")
    await w.do(w.amy, "campaign show")
    assert "infected" not in w.seen_by(w.amy)
    assert "Handout" not in w.seen_by(w.amy)


async def test_fight_follows_bring_in_on_the_same_card(risus):
    w = risus
    await w.do(w.gm, "cast", file=("cast.txt", b"# Den\nWolf (sick): Bite 2"), encounter="Den")
    await w.press(w.gm, "bring-in")
    assert (await w.press(w.gm, "cast-fight")).public
    assert (await w.do(w.gm, "campaign show")).private.count("Wolf") == 1
