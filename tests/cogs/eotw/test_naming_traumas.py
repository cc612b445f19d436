"""The form that names traumas, and the card that tells of it."""


async def test_each_box_says_who_will_read_it_and_the_card_says_what_was_named(eotw):
    w = eotw
    for private in (False, True):
        await w.do(w.gm, "trauma add", who="Ann", category="mental", severity=1, private=private)
    await w.do(w.amy, "char edit")
    form = await w.press(w.amy, "Traumas")
    boxes = {each["label"]: each["component"]["custom_id"] for each in form.result.modal["components"]}
    public, private, _ = boxes.values()
    assert list(boxes) == [
        "Mental trauma 1 (severity 1): public",
        "Mental trauma 2 (severity 1): private",
        "Other traumas: private unless marked (public)",
    ]
    named = await w.fill(w.amy, form, **{public: "nightmares", private: "guilt"})
    assert "names Mental trauma: nightmares · names 🔒 Mental trauma" in named.public
    assert "guilt" not in named.public
