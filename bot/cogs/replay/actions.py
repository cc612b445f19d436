"""History as a replay tells it: what the whole table saw, less the bookkeeping."""

from collections.abc import Iterator, Mapping, Sequence

from bot.cogs.cast.events import HandoutShown, SceneOpened
from bot.cogs.replay.story import Action, Attachment, Chat, FightEnd, FightStart, Handout, Passage, Round
from bot.cogs.voices.speech import Speech
from bot.phrases import Phrase, Text, phrase
from bot.storage.documents import KINDS
from bot.table import events
from bot.table.announcements import secret_card
from bot.table.events import Event, LogEntry, RollEvent
from bot.table.participants import Fight
from bot.ui.formatting import is_small, note_line, small
from bot.ui.marks import with_marks
from bot.ui.pictures import file_name

# Most setup is a step towards a roll, which then tells the story. These are story in themselves.
_SETUP_WORTH_TELLING = {
    "deed-asked",
    "deed-joined",
    "deed-left",
    "deed-npc-left",
    "deed-fight-joined",
    "deed-fight-left",
    "risus-deed-granted",
    "risus-deed-recorded",
    "risus-deed-dropped",
    "things-deed-changed",
    "things-deed-dropped",
    "risus-deed-barred",
    "risus-deed-allowed",
}
_BOOKKEEPING = {
    "deed-started",
    "deed-session-started",
    "deed-session-ended",
    "deed-settings",
    "deed-rules",
    "deed-gm-added",
    "deed-gm-removed",
    "deed-erased",
    "deed-fight-started",  # Its section's heading says so.
}
_ONLY_WITH_EFFECTS = {"deed-adjusted", "things-deed-changed", "deed-status", "deed-edited"}
_MARKS_SHOWN = {"corrected": "mark-corrected", "rerolled": "mark-rerolled"}


def passages_of(entries: Sequence[LogEntry], threads: Mapping[int, str] = {}) -> list[Passage]:
    """From entries of any state, oldest first and with their changes. `threads` holds names by id."""
    passages: list[Passage] = []
    first_rolled: dict[int, LogEntry] = {}  # A corrected result stands where the roll was made.
    fights = _Fights(threads)
    for entry in entries:
        original = first_rolled[entry.id] = first_rolled.get(entry.replaces or 0, entry)
        if entry.aside or entry.state in ("undone", "note"):
            continue
        passages += fights.opened_by(entry)
        if entry.state != "replaced" and not original.aside:
            passages += _told(entry, original.id, threads.get(original.channel_id, ""))
        passages += fights.closed_by(entry)
    return sorted(passages, key=lambda passage: passage.moment)


class _Fights:
    """Finds fights by their documents, since an attack or an entrance can open one too."""

    def __init__(self, threads: Mapping[int, str]) -> None:
        self._threads = threads
        self._seen: set[int] = set()

    def opened_by(self, entry: LogEntry) -> Iterator[FightStart]:
        """One that was already running opens where it is first heard of."""
        for fight_id, thread, _ in self._changed_by(entry):
            if fight_id not in self._seen:
                self._seen.add(fight_id)
                yield FightStart(entry.id, phrase("replay-page-fight", number=len(self._seen)), thread)

    def closed_by(self, entry: LogEntry) -> list[FightEnd]:
        return [FightEnd(entry.id, thread) for _, thread, is_over in self._changed_by(entry) if is_over]

    def _changed_by(self, entry: LogEntry) -> Iterator[tuple[int, str, bool]]:
        for change in entry.changes:
            kind, body = KINDS[change.kind], change.after or change.before
            if body and issubclass(kind.type, Fight):
                thread = kind.decode(body, change.version).thread
                if not thread or thread in self._threads:
                    yield change.id, self._threads.get(thread, ""), change.after is None


def _told(entry: LogEntry, moment: int, thread: str) -> Iterator[Passage]:
    event = entry.event
    if not _is_story(event):
        return
    if isinstance(event, Speech):
        yield Chat(moment, event.name, event.words, thread, face=event.portrait, is_voiced=True)
    elif isinstance(event, HandoutShown):
        pictures = [Attachment(event.name, event.picture)] if event.picture else []
        yield Handout(moment, event.headline(), with_marks(event.text), thread, pictures)
    elif isinstance(event, events.Action) and event.text.key == "deed-round":
        yield Round(moment, phrase("board-round", round=event.text.args["round"]), thread)
    elif not entry.secret:
        headline, *details = _lines(event)
        story = event.story()
        shown = event.picture if isinstance(event, SceneOpened) else 0
        pictures = [Attachment(file_name(shown), shown)] if shown else []
        yield Action(moment, headline, details, story.tone, thread, isinstance(event, RollEvent), pictures)
    elif card := secret_card(entry):
        headline, *details = _without_net_changes(card.lines)
        yield Action(moment, headline, details, thread=thread)


def _is_story(event: Event) -> bool:
    if not isinstance(event, events.Action):
        return isinstance(event, RollEvent | Speech | HandoutShown)
    if event.text.key in _ONLY_WITH_EFFECTS:
        return bool(event.effects)
    if event.kind == "play":
        return event.text.key not in _BOOKKEEPING
    return event.text.key in _SETUP_WORTH_TELLING


def _lines(event: Event) -> list[Text]:
    """A roll's subtext is its working. Any other card's tells what to press, which no reader can."""
    story = event.story()
    note, working = None, []
    if isinstance(event, RollEvent):
        note = note_line(event.note)
        marks = [_MARKS_SHOWN[mark] for mark in event.marks if mark in _MARKS_SHOWN]
        marks += ["mark-revealed"] * event.secret
        working = [*filter(is_small, story.lines), *event.under_more(), small(*map(phrase, marks))]
    told = (line for line in story.lines if not is_small(line))
    return _without_net_changes([story.title, note, *told, *event.effects, *working])


def _without_net_changes(lines: Sequence[Text | None]) -> list[Text]:
    """Those compare a result with an earlier one, which the replay leaves out."""
    return [line for line in lines if line and not (isinstance(line, Phrase) and line.key == "effect-net")]
