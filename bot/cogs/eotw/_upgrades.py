"""From the JSON that earlier releases stored to today's."""

from collections import Counter
from typing import Any

from bot.reading.names import distinct

Json = dict[str, Any]


def seat_with_ids(seat: Json) -> Json:
    """Version 1 had no ids. Its plans and its posted menus hold keys such as "mental 1" and "Rope #2", so
    each asset takes for its id the key that it had."""
    traumas, features, equipment = (
        seat["sheet"].get(part, []) for part in ("traumas", "features", "equipment")
    )
    keys, counts = [], Counter[str]()
    for trauma in traumas:
        counts[trauma["category"]] += 1
        keys.append(f"{trauma['category']} {counts[trauma['category']]}")
    keys += [asset["name"] for asset in features + equipment]
    for asset, key in zip(traumas + features + equipment, distinct(keys), strict=True):
        asset["id"] = key
    return seat


def plan_with_weapons(plan: Json) -> Json:
    """Version 1 had one key for the weapons of a whole group."""
    weapon = plan.pop("weapon", "")
    return plan | {"weapons": [weapon] if weapon else []}


def its_plan_with_weapons(holder: Json) -> Json:
    return holder | {"plan": plan_with_weapons(holder["plan"])} if holder.get("plan") else holder


def without_uncounted(test: Json) -> Json:
    """Version 2 listed the weapon and the traumas that an attack went without."""
    test.pop("uncounted", None)
    return test
