"""Unplaced text, and the forms and commands that change a sheet of The End of the World."""

PASTED = (
    "Name: Dana\n3 2 4 3 2 2\nEquipment: Phone\nInjuries: panic attacks\nLocker: Rope, Torch\nAge: 31 years"
)


async def test_unplaced_text_is_its_owners_alone_until_they_place_it(eotw):
    w = eotw
    reply = await w.do(w.cat, "char import", text=f"{PASTED}\nTalent: {'very ' * 15}calm")
    assert "Injuries: panic attacks" in reply.private
    assert "Dana joins" in reply.public
    assert "panic attacks" in (await w.do(w.cat, "char export")).everything
    for line in ("/char show who:Dana", "/char export who:Dana", "/log export", "/campaign export"):
        shown = (await w.type(w.gm, line)).everything
        assert not any(secret in shown for secret in ("panic", "Rope", "31 years"))

    await w.pick(w.cat, "Mental trauma")
    await w.restart()
    assert "Locker: Rope, Torch" in await w.do(w.cat, "char show")
    assert "Torch" in (await w.pick(w.cat, "Equipment")).public
    assert not (await w.pick(w.cat, "Discard it")).public
    too_long = await w.pick(w.cat, "＋ Mental feature")
    assert "has its place" in await w.fill(w.cat, too_long, text="+Calm")
    sheet = await w.sheet(by=w.cat)
    assert sheet["traumas"] == [
        {"name": "panic attacks", "category": "mental", "severity": 2, "private": True}
    ]
    assert [each["name"] for each in sheet["equipment"] + sheet["features"]] == [
        "Phone",
        "Rope",
        "Torch",
        "Calm",
    ]
    assert "unplaced" not in sheet
    seen = w.seen_by(w.gm) + (await w.do(w.gm, "log export")).everything
    assert not any(secret in seen for secret in ("panic", "31 years"))


async def test_each_unnamed_trauma_has_a_box_and_keeps_its_clock(eotw):
    w = eotw
    for severity in (3, 1):
        await w.do(w.gm, "trauma add", who="Ann", category="physical", severity=severity)
    await w.do(w.gm, "trauma treat", who="Ann", trauma="physical 1")

    async def edit(actor, **typed):
        await w.do(actor, "char edit", who="Ann")
        await w.fill(actor, await w.press(actor, "Traumas"), **typed)

    ann = next(sheet for sheet in await w.stored_sheets() if sheet["name"] == "Ann")
    first, second = (f"name-{trauma['id']}" for trauma in ann["traumas"])
    await edit(w.amy, **{first: "Broken arm, left"})
    await edit(w.gm, **{second: "Bite (private)"})
    await edit(w.gm, traumas="Physical: Crushed arm (3)\nMental: Guilt (private)")
    assert [(t["name"], t["severity"], t["private"]) for t in (await w.sheet(by=w.amy))["traumas"]] == [
        ("Crushed arm", 3, False),
        ("Bite", 1, True),
        ("Guilt", 2, True),
    ]
    shown = (await w.do(w.amy, "char show")).private.splitlines()
    assert ["untreated" in line for line in shown if "Physical trauma" in line] == [False, True]
    assert not any(secret in w.seen_by(w.bob) for secret in ("Bite", "Guilt"))


async def test_a_drawback_and_a_signed_feature_by_command(eotw):
    w = eotw
    assert "negative 1" in await w.do(w.amy, "eotw gear", name="Saw", dice=2, drawback=1)
    rolled = await w.do(w.amy, "eotw test", stat="dexterity", using="Saw", rolls="111111 6")
    assert "Saw 2" in rolled.public
    assert "negative: Saw 1" in rolled.public
    feature = {"who": "Ann", "name": "+Strong", "category": "physical", "kind": "positive"}
    await w.do(w.gm, "eotw feature", **feature)
    assert (await w.sheet("Ann"))["features"][-1]["name"] == "Strong"
    await w.do(w.gm, "eotw feature", remove=True, **feature)
    assert "Strong" not in str(await w.sheet("Ann"))
