"""Equipment as things. It is on the sheet, and the record of who gave it is beside that, on the seat."""

from dataclasses import replace

from bot.cogs.eotw import _labels
from bot.cogs.eotw.documents import EotwSeat, StashedGear
from bot.cogs.things.documents import Lot
from bot.cogs.things.holders import Carrying, Holder
from bot.reading.text import Typed
from bot.rules.eotw import editing, file
from bot.rules.eotw.sheet import Gear
from bot.rules.eotw.text import parts


class Equipment(Holder[Gear]):
    @property
    def _seat(self) -> EotwSeat:
        assert self.character and isinstance(self.character.record.value, EotwSeat)
        return self.character.record.value

    def lots(self) -> dict[str, Lot[Gear]]:
        seat = self._seat
        return {gear.id: Lot(gear, shares=seat.shares.get(gear.id, ())) for gear in seat.sheet.equipment}

    def store(self, id: str | None, lot: Lot[Gear] | None) -> None:
        assert self.character
        lots = self.lots()
        sheet = editing.with_gear(
            self._seat.sheet, lots[id].thing if id else None, lot.thing if lot else None
        )
        seat = replace(self._seat, sheet=sheet)
        shares = {key: each.shares for key, each in lots.items() if key != id and each.shares}
        if lot and lot.shares:
            shares[id or seat.sheet.equipment[-1].id] = lot.shares
        self.character.record.value = replace(seat, shares=shares)


CARRYING = Carrying[Gear](
    holder=Equipment,
    stashed=StashedGear,
    read=lambda typed: parts.read_equipment(Typed.of(typed)),
    read_file=file.read_gear,
    write_file=file.gear_values,
    label=_labels.gear_label,
    in_document=lambda each: each.sheet.equipment if isinstance(each, EotwSeat) else (),
    is_plain=lambda gear: gear == Gear(gear.name, uses=gear.uses),
    is_single=lambda gear: bool(gear.damage or gear.armor),
)
