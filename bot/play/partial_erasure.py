"""What the log keeps of a shared action once one of those in it has erased their data."""

from collections.abc import Collection, Iterable, Iterator, Sequence

from bot.phrases import Phrase, Text, phrase
from bot.play.documents import Seat
from bot.play.events import Action, Event

_OF_A_SESSION = ("deed-session-started", "deed-session-ended")


def others_part(event: Event, others: Sequence[object]) -> Action:
    """Only the lines that are plainly about another character stay, since any other might name the erased."""
    names = {each.sheet.name for each in others if isinstance(each, Seat)}
    return Action(
        text=_headline(event),
        details=tuple(_lines_about(names, event.details if isinstance(event, Action) else ())),
        effects=tuple(_lines_about(names, event.effects)),
        gm_effects=tuple(_lines_about(names, event.gm_effects)),
        kind=event.kind if isinstance(event, Action) else "play",
        actor=event.actor,
        by_gm=event.by_gm,
    )


def _headline(event: Event) -> Phrase:
    """A session's number and title are the table's, and the log needs them to show where it began."""
    headline = event.headline()
    if isinstance(headline, Phrase) and (not headline.args or headline.key in _OF_A_SESSION):
        return headline
    return phrase("deed-erased")


def _lines_about(names: Collection[str], lines: Iterable[Text]) -> Iterator[Phrase]:
    for line in lines:
        match line:
            case Phrase("effect" | "effect-net", {"who": str(name)}) if name in names:
                yield line
            case Phrase("named", {"what": Phrase("bold", {"text": str(name)})}) if name in names:
                yield line
            case Phrase("named", {"what": Phrase() as heading, "name": tuple(inner)}) if not heading.args:
                if kept := tuple(_lines_about(names, inner)):
                    yield phrase("named", what=heading, name=kept)
