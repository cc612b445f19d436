"""Equipment and features, changed in mid-scene."""

from dataclasses import asdict

from bot import i18n, limits
from bot.cogs.eotw import _labels, _modifiers
from bot.cogs.eotw._documents import table_of
from bot.cogs.eotw._modifiers import OwnFeature, OwnGear
from bot.cogs.eotw.sheets import giving
from bot.errors import Refusal
from bot.framework.client import Cog
from bot.framework.decorators import command
from bot.framework.options import Anyone, Playable
from bot.phrases import Text, phrase
from bot.reading import names
from bot.reading.text import Typed
from bot.rules.eotw import editing, growth
from bot.rules.eotw.sheet import Category, FeatureKind, Gear, Sheet, new_gear
from bot.rules.eotw.text import parts
from bot.table.announcements import publish_action
from bot.table.context import Context
from bot.ui.cards import notice
from bot.ui.formatting import small


class GearAndFeatures(Cog):
    @command("eotw gear")
    async def gear(
        self,
        ctx: Context,
        name: OwnGear,
        dice: int | None = None,
        damage: int | None = None,
        armor: int | None = None,
        remove: bool = False,
        who: Playable | None = None,
        uses: int | None = None,
        drawback: int | None = None,
        to: Anyone | None = None,
    ) -> None:
        """Add, change, drop or hand over a piece of equipment."""
        table = table_of(ctx)
        options = {"dice": dice, "damage": damage, "armor": armor, "drawback": drawback, "uses": uses}
        numbers = {field: number for field, number in options.items() if number is not None}
        if to is not None and (numbers or remove):
            raise Refusal("eotw-give-whole")
        character = table.actor(who)
        sheet = character.sheet
        if to is not None:
            giving.give(table, character, _named(sheet, name), table.named(to))
            return
        old, new = (_named(sheet, name), None) if remove else _written(sheet, name, numbers)
        if old == new:
            raise Refusal("nothing-changed")
        character.save(editing.with_gear(sheet, old, new))
        was_plain = old is not None and old == new_gear(old.name, uses=old.uses)
        keeps_die = was_plain and dice is None and not remove and (damage or armor)
        notes: list[Text] = [phrase("eotw-gear-keeps-die")] if keeps_die else []
        if old is None and new and (warning := _near_match(sheet, new)):
            if character.npc:  # Players do not see what it holds.
                ctx.reply_private(notice(warning))
            else:
                notes.append(warning)
        publish_action(ctx, phrase("eotw-deed-gear", who=character.name), (), *notes)

    @command("eotw feature")
    async def feature(
        self,
        ctx: Context,
        name: OwnFeature,
        category: Category,
        kind: FeatureKind,
        remove: bool = False,
        who: Playable | None = None,
    ) -> None:
        """A GM adds or removes a feature."""
        table = table_of(ctx)
        ctx.require_gm()
        character = table.subject(who)
        sheet = character.sheet
        if remove:
            character.save(growth.remove_feature(sheet, name, category, kind))
        else:
            character.save(growth.add_feature(sheet, name, category, kind))
        publish_action(ctx, phrase("deed-adjusted", who=character.name))


def _near_match(sheet: Sheet, new: Gear) -> Text | None:
    """Only its whole name changes a piece, so a near one is pointed out."""
    similar = names.overlapping(new.name, (each.name for each in sheet.equipment))
    return small(phrase("eotw-gear-near", gear=new.name, similar=similar)) if similar else None


def _held(sheet: Sheet) -> list[tuple[str, Gear]]:
    held = list(_modifiers.gear_by_key(sheet).items())
    return held + [(gear.name, gear) for key, gear in held if key != gear.name]


def _exactly(sheet: Sheet, typed: str) -> Gear | None:
    """By its whole name, or by its label on the sheet or in a suggestion."""
    held = _held(sheet)
    labels = [
        (i18n.plain(label, language), gear)
        for key, gear in held
        for label in (_labels.gear_option(key, gear), _labels.gear_label(gear))
        for language in i18n.LANGUAGES
    ]
    found = names.exactly(typed, held, labels=False) or names.exactly(typed, labels, labels=False)
    return found[0][1] if found else None


def _named(sheet: Sheet, typed: str) -> Gear:
    return _exactly(sheet, typed) or names.find(parts.without_count(Typed.of(typed))[1].text, _held(sheet))


def _written(sheet: Sheet, typed: str, numbers: dict[str, int]) -> tuple[Gear | None, Gear]:
    """The piece that is meant, if it is held, and what it becomes."""
    old = _exactly(sheet, typed)
    uses, uncounted = parts.without_count(Typed.of(typed))
    if old is None and not numbers and (uses is None or not _exactly(sheet, uncounted.text)):
        return None, parts.read_gear(Typed.of(limits.name(typed)))  # It may be "Bat (damage 2)".
    if old is None and uses is not None:
        old, typed, numbers = _exactly(sheet, uncounted.text), uncounted.text, {"uses": uses} | numbers
    return old, new_gear(**(asdict(old) if old else {"name": typed}) | numbers)
