"""The characters at a table, and the one resolver for "which character"."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cache, cached_property
from typing import Any, Generic, TypeVar, overload

from bot import i18n, limits
from bot.errors import Refusal
from bot.phrases import phrase
from bot.reading import names
from bot.reading.vocabulary import words
from bot.storage.documents import Record
from bot.table import admission, groups, participants
from bot.table.context import Context
from bot.table.documents import Active, Character, S, Seat, Setup
from bot.table.game import Game
from bot.table.talkers import refuse_talker
from bot.ui.cards import Button, Offer

T = TypeVar("T")

JOIN = Button(phrase("button-join"), "join", style="primary")

_MENTION = re.compile(r"<@!?([0-9]{1,20})>")


def with_unique_names(records: Sequence[Record[Seat[S]]]) -> list[Character[S]]:
    labels = names.distinct(record.value.sheet.name for record in records)
    return [Character(record, label) for record, label in zip(records, labels, strict=True)]


def by_name(characters: Iterable[Character[S]]) -> list[tuple[str, Character[S]]]:
    return [(character.name, character) for character in characters]


@cache
def _words_for_the_party() -> frozenset[str]:
    """With the suggestion's label, which a phone may send in place of its value."""
    labels = (i18n.plain(phrase("whole-party"), language) for language in i18n.LANGUAGES)
    return frozenset(map(names.fold, [*words("party"), *labels]))


@cache
def _words_for_everyone() -> frozenset[str]:
    return _words_for_the_party() | frozenset(map(names.fold, words("everyone")))


def require_server(ctx: Context) -> None:
    if not ctx.caller.server_installed:
        raise Refusal("needs-bot-in-server" if ctx.caller.guild_id else "needs-server")


def require_campaign(ctx: Context, games: Iterable[str] | None = None) -> Game[Any]:
    """The campaign's game; with no campaign, an offer to start one."""
    if ctx.tx.campaign is not None:
        return ctx.games[ctx.tx.campaign.game]
    require_server(ctx)
    starts = [
        Button(
            phrase("button-start", game=phrase(f"choice-{key}")), "campaign.start", arg=key, style="primary"
        )
        for key in games or ctx.games
    ]
    raise Offer("no-campaign", starts)


class Table(Generic[S]):
    @overload
    def __init__(self: "Table[Any]", ctx: Context) -> None: ...
    @overload
    def __init__(self, ctx: Context, seat: type[Seat[S]]) -> None: ...
    def __init__(self, ctx: Context, seat: type[Seat[S]] | None = None) -> None:
        """With a game's `seat`, it refuses a table that plays another."""
        self.ctx, self.tx = ctx, ctx.tx
        self.game: Game[S] = require_campaign(ctx, [seat.game] if seat else None)
        if seat and seat.game != self.game.key:
            raise Refusal(
                "other-game",
                game=phrase(f"choice-{self.game.key}"),
                commands=phrase(f"{self.game.key}-commands"),
            )

    @property
    def name(self) -> str:
        return self.tx.all(Setup)[0].value.name

    @cached_property
    def characters(self) -> list[Character[S]]:
        """Those seated when first asked, NPCs too."""
        return with_unique_names(
            [record for record in self.tx.all(self.game.seat) if record.value.place == "seated"]
        )

    def recount(self) -> None:
        """After someone has sat down or left."""
        vars(self).pop("characters", None)

    @property
    def players(self) -> list[Character[S]]:
        return [character for character in self.characters if not character.npc]

    def get(self, id: int) -> Character[S] | None:
        return next((each for each in self.characters if each.record.id == id), None)

    def among(self, ids: Iterable[int]) -> list[Character[S]]:
        """Those who are still here: whatever is pending carries on without the others."""
        return [character for id in ids if (character := self.get(id))]

    def require(self, id: int) -> Character[S]:
        if (character := self.get(id)) is None:
            for seat in self.tx.all(self.game.seat):
                if seat.id == id and seat.value.place == "away":
                    raise Refusal("character-left", who=seat.value.sheet.name)
            raise Refusal("character-gone")
        return character

    def active(self, user_id: int) -> Character[S] | None:
        own = [character for character in self.characters if character.owner == user_id]
        chosen = [record.value.character for record in self.tx.owned(Active, user_id)]
        return next((character for character in own if character.id in chosen), own[-1] if own else None)

    def named(self, who: str) -> Character[S]:
        if len(set(_MENTION.findall(who))) > 1:
            raise Refusal("name-one-at-a-time", typed=names_of(self.several(who)))
        if (mention := _MENTION.fullmatch(who.strip())) is None:
            refuse_talker(self.ctx, who, names_of(self.characters))
            return names.find(who, by_name(self.characters))
        if (character := self.active(int(mention[1]))) is None:
            raise self._not_seated(int(mention[1]))
        return character

    def several(self, who: str) -> list[Character[S]]:
        """Those in a list of names, mentions and groups, each once."""
        return _each_once(member for named in self._listed(who) for member in named)

    def _listed(self, who: str) -> list[list[Character[S]]]:
        """For each name in a list: its character, or all of its group."""
        active = [(f"<@{owner}>", self.active(owner)) for c in self.players if (owner := c.owner)]
        mentioned = {name: character for name, character in active if character}

        def as_name(mention: re.Match[str]) -> str:
            if f"<@{mention[1]}>" not in mentioned:
                raise self._not_seated(int(mention[1]))
            return f",{mentioned[f'<@{mention[1]}>'].name},"

        listed = _MENTION.sub(as_name, who)
        typed = names.split_list(listed, [*by_name(self.characters), *groups.groups(self.characters)])
        found: list[list[Character[S]]] = []
        for name in typed:
            is_party = self.means_everyone(name)  # In a list such as `all, Goblin`.
            if not is_party:
                refuse_talker(self.ctx, name, names_of(self.characters))
            found += [[each] for each in self.players] if is_party else [groups.find(name, self.characters)]
        return found or [[self.named(who)]]

    def group(self, who: str | None) -> list[Character[S]]:
        """Those named; or the whole party, for `all` or for nobody."""
        if who is not None and not self.means_everyone(who):
            return self.several(who)
        if not self.players:
            raise Refusal("nobody-seated")
        return self.players

    def means_everyone(self, who: str) -> bool:
        """Whether it is a word for everyone, and nobody here is really called that."""
        return names.fold(who) in _words_for_everyone() and not names.exactly(who, by_name(self.characters))

    def means_the_party(self, who: str) -> bool:
        return self.means_everyone(who) and names.fold(who) in _words_for_the_party()

    def targets(
        self, who: str, attacker: Character[S], standing: Callable[[S], bool], *, whole_groups: bool = False
    ) -> list[Character[S]]:
        """Those named. Everyone is all who stand on the other side, unless the word is one for the party.

        A group is its most hurt member, as suits one attacker; with `whole_groups`, all of it that stands.
        Both mean those in the attacker's fight.
        """

        def able(candidates: Iterable[Character[S]]) -> list[Character[S]]:
            if found := [each for each in candidates if each != attacker and standing(each.sheet)]:
                return found
            raise Refusal("fight-no-targets" if self._fight_meant(attacker) else "no-targets")

        def meant(named: list[Character[S]]) -> list[Character[S]]:
            if len(named) == 1:
                return named
            members = able(self.meant_of_group(named, standing, attacker))
            return members if whole_groups else [self.most_hurt(members)]

        who = groups.without_labels(who, self.characters)
        if not self.means_everyone(who):
            return _each_once(target for named in self._listed(who) for target in meant(named))
        foes = [each for each in self.characters if each.side != attacker.side]
        return able(self.in_same_fight(self.players if self.means_the_party(who) else foes, attacker))

    def in_same_fight(
        self, characters: Iterable[Character[S]], to: Character[S] | None = None
    ) -> list[Character[S]]:
        """Those in that character's fight, or else in the caller's. With neither, those who are in none."""
        fights, fight = participants.fights_by_character(self.ctx), self._fight_meant(to)
        return [each for each in characters if fights.get(each.id) is fight]

    def nearest(
        self, characters: Sequence[Character[S]], to: Character[S] | None = None
    ) -> list[Character[S]]:
        """Those in the same fight; if none is, those who are in no fight; and failing that, all of them."""
        fights = participants.fights_by_character(self.ctx)
        free = [each for each in characters if each.id not in fights]
        return self.in_same_fight(characters, to) or free or list(characters)

    def meant_of_group(
        self, members: Sequence[Character[S]], standing: Callable[[S], bool], to: Character[S] | None = None
    ) -> list[Character[S]]:
        """The nearest. Where attacks draw a group in one by one, the rest follow once those have fallen."""
        drawn_in = {r.value.character for r in self.tx.all(participants.Participant) if r.value.by_attack}
        left = [each for each in members if standing(each.sheet) or each.id not in drawn_in]
        return self.nearest(left or members, to)

    def _fight_meant(self, character: Character[S] | None) -> Record[participants.Fight] | None:
        own = participants.fight_of(self.ctx, character.id) if character else None
        return own or participants.fight_here(self.ctx)

    def most_hurt(self, members: Iterable[Character[S]]) -> Character[S]:
        return max(members, key=lambda each: self.game.condition(self.ctx, each.sheet).harm)

    def successors(self, targets: Iterable[int], possible: Sequence[Character[S]]) -> list[Character[S]]:
        """Earlier targets as they are now: the most hurt of a group takes the place of one who fell."""
        earlier = self.among(targets)
        found = [each for each in earlier if each in possible]
        for _, members in groups.groups(self.characters):
            for _fallen in (each for each in members if each in earlier and not self.is_standing(each)):
                if others := [each for each in members if each in possible and each not in found]:
                    found.append(self.most_hurt(others))
        return found

    def is_standing(self, character: Character[S]) -> bool:
        return self.game.condition(self.ctx, character.sheet).down is None

    def _not_seated(self, user_id: int) -> Refusal:
        if waiting := admission.waiting_seat(self.ctx, user_id):
            return Refusal("not-admitted-yet", who=waiting.value.sheet.name)
        return Refusal("player-has-no-character")

    def subject(self, who: str | None) -> Character[S]:
        """The one named, else the caller's active character."""
        if who is not None:
            return self.named(who)
        if (character := self.active(self.ctx.caller.id)) is None:
            if waiting := admission.waiting_seat(self.ctx, self.ctx.caller.id):
                raise admission.still_waiting(self.ctx, waiting)
            key = "no-character-gm" if self.ctx.is_gm else "no-character"
            raise Offer(key, [JOIN])
        return character

    def actor(self, who: str | None) -> Character[S]:
        return self.controlled(self.subject(who))

    def controls(self, character: Character[S]) -> bool:
        return character.owner == self.ctx.caller.id or self.ctx.is_gm

    def controlled(self, character: Character[S]) -> Character[S]:
        if not self.controls(character):
            raise Refusal("not-yours", who=character.name)
        return character

    def require_controlled(self, id: int) -> Character[S]:
        return self.controlled(self.require(id))

    def sees(self, character: Character[S]) -> bool:
        return not character.npc or self.ctx.is_gm

    def presser(
        self, candidates: Sequence[Character[S]], otherwise: str, *, at_once: bool = False
    ) -> Character[S]:
        """For whom a button that several may use was pressed. If that is not clear, it asks.

        `otherwise` is the refusal for someone who plays none of the candidates. A button that acts `at_once`
        never falls back on a player's other character, which the second half of a double tap would reach.
        """
        press, caller = self.ctx.press, self.ctx.caller
        allowed = [character for character in candidates if self.controls(character)]
        if press.arg:
            allowed = [character for character in allowed if str(character.id) == press.arg]
        elif not self.ctx.is_gm and (active := self.active(caller.id)) in allowed:
            return active
        several_seated = sum(character.owner == caller.id for character in self.characters) > 1
        if len(allowed) == 1 and (press.arg or not (at_once and several_seated)):
            return allowed[0]
        if not allowed:
            if not self.ctx.is_gm:
                self.subject(None)  # Someone with no character at all is offered one.
            raise Refusal(otherwise)
        choices = [Button(character.name, press.verb, press.record_id, character.id) for character in allowed]
        raise Offer("for-whom", choices, Button("", press.verb, press.record_id))

    def pressed(self, cls: type[T]) -> Record[T]:
        """The pending record that the button names."""
        return self.pending(cls, self.ctx.press.record_id)

    def pending(self, cls: type[T], id: int) -> Record[T]:
        if (record := self.tx.get(cls, id)) is None:
            raise Refusal("button-settled")
        return record

    def pings(self, characters: Iterable[Character[S]]) -> list[int]:
        """Whom the table waits for, when it waits for these."""
        return [id for c in characters for id in (self.ctx.gm_ids if c.owner is None else [c.owner])]

    def require_room(self, more: int = 1) -> None:
        taken = [record for record in self.tx.all(self.game.seat) if record.value.place != "away"]
        limits.at_most("seats", len(taken) + more, limits.SEATS)


def _each_once(characters: Iterable[Character[S]]) -> list[Character[S]]:
    return list({each.id: each for each in characters}.values())


def names_of(characters: Iterable[Character[Any]]) -> tuple[str, ...]:
    return tuple(character.name for character in characters)
