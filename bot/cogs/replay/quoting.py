"""Which of a table's chat a replay may quote.

It quotes no roll line: a roll shows as its result, and its words may be secret, private or erased.
"""

from collections.abc import Collection, Iterator
from dataclasses import replace

from bot import snowflakes
from bot.cogs.replay.story import Message, Transcript
from bot.reading import posts
from bot.reading.lines import asks_for_secrecy
from bot.rules.notation import is_random


def quotable(transcript: Transcript, requests: Collection[int]) -> Iterator[Message]:
    """`requests` has the ids of all that the bot has acted on."""

    def was_for_bot(request_id: int) -> bool:
        return request_id in requests or snowflakes.tag_of(request_id) in transcript.refusal_tags

    for message in transcript.messages:
        is_copy = not message.author_id
        if was_for_bot(message.id) or (is_copy and _looks_like_one_line(message)):
            continue
        parts = (snowflakes.part_of(message.id, number) for number in range(1, posts.MOST_LINES + 1))
        has_lines = is_copy or any(map(was_for_bot, parts))
        text = posts.narration(message.text) if has_lines else message.text
        quotation = message.quotation and posts.narration(message.quotation)
        if text or quotation or message.attachments:
            yield replace(message, text=text, quotation=quotation)


def _looks_like_one_line(copy: Message) -> bool:
    """Nothing ties a proxy bot's copy to the message that was rolled, so it is judged by its looks."""
    if not (copy.mentions_bot or is_random(copy.text)):
        return False
    return not posts.lines_in(copy.text) or asks_for_secrecy(posts.narration(copy.text))
