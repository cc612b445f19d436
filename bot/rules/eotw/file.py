"""The character file."""

from dataclasses import asdict
from typing import get_args

from bot import limits
from bot.reading.files import Fields, write_json
from bot.rules.eotw.sheet import (
    CATEGORIES,
    CREATION_SEVERITY,
    GEAR_DICE,
    HIGHEST,
    KINDS,
    LOWEST,
    MOST_ARMOR,
    MOST_DAMAGE,
    MOST_DRAWBACK,
    MOST_TRAUMAS,
    MOST_USES,
    STATS,
    TRACK,
    WORST_SEVERITY,
    Feature,
    Gear,
    Sheet,
    Status,
    Trauma,
    Unplaced,
    checked,
    new_gear,
    new_unplaced,
)
from bot.rules.eotw.stress import settled


def read_file(fields: Fields) -> Sheet:
    """As a player's character. `npcs.as_npc` reads the `npc` key."""
    values, stress = fields.child("characteristics", required=True), fields.child("stress")
    sheet = Sheet(
        name=limits.name(fields.text("name")),
        status=fields.one_of("status", get_args(Status), "active"),
        values=tuple(values.number(stat, LOWEST, HIGHEST) for stat in STATS),
        tracks=tuple(stress.number(category, 0, TRACK, 0) for category in CATEGORIES),
        features=tuple(map(_feature, fields.children("features", limits.LIST))),
        equipment=tuple(map(read_gear, fields.children("equipment", limits.LIST))),
        traumas=tuple(map(_trauma, fields.children("traumas", MOST_TRAUMAS * len(CATEGORIES)))),
        unplaced=tuple(map(_unplaced, fields.children("unplaced", limits.LIST))),
    )
    return settled(checked(sheet))


def _feature(fields: Fields) -> Feature:
    return Feature(
        limits.name(fields.text("name")), fields.one_of("category", CATEGORIES), fields.one_of("kind", KINDS)
    )


def read_gear(fields: Fields) -> Gear:
    return new_gear(
        fields.text("name"),
        fields.number("dice", *GEAR_DICE) if fields.has("dice") else None,
        fields.number("damage", 0, MOST_DAMAGE, 0),
        fields.number("armor", 0, MOST_ARMOR, 0),
        fields.number("drawback", 0, MOST_DRAWBACK, 0),
        fields.number("uses", 0, MOST_USES) if fields.has("uses") else None,
    )


def gear_values(gear: Gear) -> dict[str, object]:
    """`drawback` and `uses` are written only for a piece that has them."""
    values = asdict(gear)
    del values["id"]
    if not gear.drawback:
        del values["drawback"]
    if gear.uses is None:
        del values["uses"]
    return values


def _unplaced(fields: Fields) -> Unplaced:
    return new_unplaced(fields.text("heading", ""), fields.text("text"))


def _trauma(fields: Fields) -> Trauma:
    return Trauma(
        name=limits.trauma(fields.text("name", "")),
        category=fields.one_of("category", CATEGORIES),
        severity=fields.number("severity", 1, WORST_SEVERITY, CREATION_SEVERITY),
        private=fields.flag("private", default=True),
    )


def write_file(sheet: Sheet) -> str:
    values: dict[str, object] = {
        "name": sheet.name,
        "status": sheet.status,
        "characteristics": dict(zip(STATS, sheet.values, strict=True)),
        "stress": dict(zip(CATEGORIES, sheet.tracks, strict=True)),
        "features": [{"name": f.name, "category": f.category, "kind": f.kind} for f in sheet.features],
        "equipment": [gear_values(gear) for gear in sheet.equipment],
        # A treatment counts days on one campaign's calendar, so it does not travel.
        "traumas": [
            {"name": t.name, "category": t.category, "severity": t.severity, "private": t.private}
            for t in sheet.traumas
        ],
    }
    if sheet.unplaced:
        values["unplaced"] = [asdict(each) for each in sheet.unplaced]
    if sheet.npc:
        values["npc"] = asdict(sheet.npc)
    return write_json("eotw", values)
