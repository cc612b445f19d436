"""Who is asking, and what is stored at their table. It can send no reply."""

from dataclasses import dataclass
from typing import Protocol, TypeVar

from bot.errors import Refusal
from bot.i18n import Language
from bot.phrases import phrase
from bot.storage import campaigns
from bot.storage.documents import Record
from bot.storage.history import History
from bot.storage.transaction import PREFERENCES_ID, Transaction
from bot.table.documents import Gm, Person, Preferences, Setup
from bot.table.events import Event
from bot.ui.cards import Button, Offer

TAKE_OVER = Button(phrase("button-take-over"), "campaign.takeover", style="primary")


@dataclass(frozen=True)
class Caller:
    person: Person
    request_id: int
    language: Language  # Discord's, unless they have set their own.
    channel_id: int
    parent_id: int = 0
    in_private_thread: bool = False
    channel_name: str = ""
    guild_id: int = 0
    is_alone: bool = False  # In their DM with the bot. A group DM has no server either, and is not private.
    server_installed: bool = False  # False in DMs, and where the app is installed only to the user.
    bot_is_member: bool = False  # A server can install the commands without the bot.
    bot_reads_history: bool = False
    manages_server: bool = False

    @property
    def id(self) -> int:
        return self.person.user_id


NOBODY = Caller(Person(), request_id=0, language="en", channel_id=0)  # Who draws the public cards.


class AboutCharacter(Protocol):
    @property
    def character(self) -> int: ...


A = TypeVar("A", bound=AboutCharacter)


class ReadContext:
    def __init__(self, tx: Transaction, caller: Caller) -> None:
        self.tx, self.caller = tx, caller
        self.history = History(tx.connection, Event)

    @property
    def language(self) -> Language:
        preferences = self.tx.get(Preferences, PREFERENCES_ID, self.caller.id)
        return (preferences and preferences.value.language) or self.caller.language

    @property
    def table_language(self) -> Language:
        setup = self.tx.one(Setup)
        return setup.value.language if setup else self.language

    @property
    def is_at_table(self) -> bool:
        """Whether the caller is in the campaign's channel, or in one of its threads."""
        campaign, caller = self.tx.campaign, self.caller
        return campaign is not None and campaign.channel_id in (caller.channel_id, caller.parent_id)

    @property
    def gm_ids(self) -> list[int]:
        return [gm.value.person.user_id for gm in self.tx.all(Gm)]

    @property
    def is_gm(self) -> bool:
        return self.caller.id in self.gm_ids

    def about(self, cls: type[A], character: int) -> list[Record[A]]:
        """The table's documents of that class that are about that character, oldest first."""
        return [record for record in self.tx.all(cls) if record.value.character == character]

    def require_gm(self) -> None:
        if self.is_gm:
            return
        campaign = self.tx.campaign
        if campaign and not campaign.ended and not self.gm_ids:
            raise Offer("gm-only-but-none", [TAKE_OVER])
        raise Refusal("gm-only")

    async def reach_ended_campaign(self) -> None:
        """For a method that only reads: with no campaign running here, the last that ended is its table."""
        if self.caller.server_installed:
            await campaigns.load_for_reading(self.tx, self.caller.guild_id)
