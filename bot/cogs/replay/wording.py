"""The last pass over a replay's words: names for its mentions, and none of the names that are private now."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from bot.cogs.replay import spans
from bot.cogs.replay.story import Action, Attachment, Chat, Handout, Passage, Replay
from bot.i18n import Language
from bot.phrases import Text, phrase
from bot.table.once_public import Blanking
from bot.ui import marks


@dataclass(frozen=True)
class Wording:
    language: Language
    blanking: Blanking
    mentions: Mapping[str, str]

    def reworded(self, replay: Replay) -> Replay:
        cast = [
            replace(member, sheet=[line and self._text(line) for line in member.sheet])
            for member in replay.cast
        ]
        return replace(
            replay,
            cast=cast,
            passages=list(map(self._passage, replay.passages)),
            title=self.blanking.text(marks.named(replay.title, self.mentions)),
            recap=self._text(replay.recap),
        )

    def with_replies(self, replay: Replay, answered: Mapping[int, int]) -> Replay:
        """A reply quotes only from the replay itself, and so never what that leaves out."""
        told = {each.moment: each for each in replay.passages if isinstance(each, Chat | Action | Handout)}
        passages = [
            replace(each, caption=self._caption(told.get(answered[each.moment])))
            if isinstance(each, Chat) and each.moment in answered
            else each
            for each in replay.passages
        ]
        return replace(replay, passages=passages)

    def _caption(self, answered: Chat | Action | Handout | None) -> Text:
        match answered:
            case Chat():
                words = spans.excerpt(spans.of_chat(answered.text or answered.quotation)) or "📎"
                return phrase("replay-page-answers-speech", name=answered.speaker, words=words)
            case Action(headline=title) | Handout(title=title):
                return phrase("replay-page-answers", what=spans.excerpt(spans.of_text(title, self.language)))
        return phrase("replay-page-answers-unknown")

    def _passage(self, passage: Passage) -> Passage:
        match passage:
            case Chat(is_voiced=True):
                voiced = self.blanking.text(marks.with_marks(passage.text))
                return replace(passage, text=spans.worded(voiced, self.language, self.mentions).markdown)
            case Chat():
                text, quotation = map(self.blanking.words, (passage.text, passage.quotation))
                return replace(passage, text=text, quotation=quotation, attachments=self._files(passage))
            case Action():
                details = list(map(self._text, passage.details))
                return replace(passage, headline=self._text(passage.headline), details=details)
            case Handout():
                title, body = self._text(passage.title), self._text(passage.text)
                return replace(passage, title=title, text=body, attachments=self._files(passage))
        return passage

    def _files(self, passage: Chat | Handout) -> Sequence[Attachment]:
        return [replace(each, name=self.blanking.words(each.name)) for each in passage.attachments]

    def _text(self, text: Text) -> Text:
        worded = spans.worded(self.blanking.text(text), self.language, self.mentions)
        return worded if worded.markdown else ""
