"""Equipment and features, changed in mid-scene."""

from dataclasses import replace

from bot import names
from bot.cogs.eotw import _modifiers
from bot.cogs.eotw._documents import table_of
from bot.cogs.eotw._modifiers import OwnFeature, OwnGear
from bot.errors import Refusal
from bot.framework.client import Cog
from bot.framework.decorators import command
from bot.framework.options import Playable
from bot.phrases import phrase
from bot.play.announcements import publish_action
from bot.play.context import Context
from bot.rules.eotw import editing, growth, parts
from bot.rules.eotw.sheet import Category, FeatureKind, Gear, new_gear
from bot.rules.text import Typed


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
        drawback: int | None = None,
    ) -> None:
        """Add, change or drop a piece of equipment."""
        character = table_of(ctx).actor(who)
        sheet = character.sheet
        held = [(each.key, sheet.equipment[each.index]) for each in _modifiers.of_kind(sheet, Gear)]
        held += [(gear.name, gear) for key, gear in held if key != gear.name]
        if remove:
            old, new = names.find(name, held), None
        elif found := names.exactly(name, held, labels=False):
            old = found[0][1]
            numbers = zip(
                (dice, damage, armor, drawback), (old.dice, old.damage, old.armor, old.drawback), strict=True
            )
            new = new_gear(old.name, *(kept if given is None else given for given, kept in numbers))
        else:
            old, new = None, new_gear(name, dice, damage or 0, armor or 0, drawback or 0)
            if (dice, damage, armor, drawback) == (None,) * 4:  # They may have typed "Bat (damage 2)".
                new = parts.read_gear(Typed.of(new.name))
        if old == new:
            raise Refusal("nothing-changed")
        character.save(editing.with_gear(sheet, old, new))
        publish_action(ctx, phrase("eotw-deed-gear", who=character.name))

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
            alike = [(f.name, f) for f in sheet.features if (f.category, f.kind) == (category, kind)]
            features = list(sheet.features)
            features.remove(
                names.find(name if names.exactly(name, alike) else growth.feature_name(name), alike)
            )
            character.save(replace(sheet, features=tuple(features)))
        else:
            character.save(growth.add_feature(sheet, name, category, kind))
        publish_action(ctx, phrase("deed-adjusted", who=character.name))
