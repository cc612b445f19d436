"""The card of a roll in dice notation."""

from collections.abc import Sequence

from bot.phrases import Markup, Text, joined, phrase
from bot.rules.notation.results import NotationResult, Outcome, Piece
from bot.ui.cards import Card
from bot.ui.dice_faces import Look
from bot.ui.formatting import dice_line, small, tone_of
from bot.ui.marks import with_marks

_LOOKS: dict[str, Look] = {"counted": "counted", "uncounted": "uncounted", "dropped": "canceled"}
_STRIKE = Markup("~~")


def notation_card(who: str, result: NotationResult, *, by_player: bool) -> Card:
    match result.outcomes:
        case []:
            return Card(_title(who, str(result.total)), [Markup(result.working)])
        case [outcome]:
            return _single_card(who, outcome, by_player=by_player)
    return several_rolls_card(who, [result])


def several_rolls_card(who: str, results: Sequence[NotationResult]) -> Card:
    rolled = [(result.label, outcome) for result in results for outcome in result.outcomes]
    lines = [
        joined(
            phrase("notation-labeled", label=with_marks(label), result=_score(outcome))
            if label
            else phrase("notation-repeat", number=number, result=_score(outcome)),
            _verdict(outcome),
            _count_beside_total(outcome),
            _working(outcome),
        )
        for number, (label, outcome) in enumerate(rolled, 1)
    ]
    return Card(_title(who, tuple(_score(outcome) for _, outcome in rolled)), lines)


def working_and_total(result: NotationResult) -> Text:
    return joined(_working(result.outcomes[0]), result.total, by=" = ")


def choice_card(who: str, options: Sequence[str], chosen: int) -> Card:
    among = phrase("choice-among", options=tuple(map(with_marks, options)))
    return Card(_title(who, with_marks(options[chosen])), [small(among)])


def _single_card(who: str, outcome: Outcome, *, by_player: bool) -> Card:
    no_die = not any(piece.faces for piece in outcome.pieces)
    lines = [
        None if no_die and len(outcome.pieces) == 1 else _working(outcome),
        _count_beside_total(outcome),
        small(phrase("notation-no-die")) if no_die else None,
    ]
    # With both a verdict and a count, nobody knows which of them the table plays by.
    decided = outcome.passed is not None and outcome.count is None
    tone = tone_of(bool(outcome.passed), for_players=by_player) if decided else "plain"
    return Card(_title(who, joined(_score(outcome), _verdict(outcome))), lines, tone=tone)


def _title(who: str, total: Text) -> Text:
    return phrase("roll-total", who=who, total=total)


def _score(outcome: Outcome) -> Text:
    if outcome.total is not None:
        return Markup(str(outcome.total))
    if outcome.count:
        return phrase("successes", count=outcome.count.dice)
    return joined(*outcome.faces, by=" ")


def _verdict(outcome: Outcome) -> Text | None:
    return None if outcome.passed is None else phrase("success" if outcome.passed else "failure")


def _count_beside_total(outcome: Outcome) -> Text | None:
    if outcome.count is None or outcome.total is None:
        return None
    return phrase("notation-count", count=outcome.count.dice, condition=outcome.count.condition)


def _working(outcome: Outcome) -> Text:
    return joined(*map(_piece, outcome.pieces), by="")


def _piece(piece: Piece) -> Text:
    if piece.is_label:
        return f" {piece.text}"
    if piece.faces:
        dice = dice_line([(face.number, _LOOKS[face.state]) for face in piece.faces])
        return joined(piece.text, dice if piece.six_sided else Markup(dice.markdown), by=" ")
    is_dropped_number = piece.dropped and piece.text[0].isdigit()
    return joined(_STRIKE, piece.text, _STRIKE, by="") if is_dropped_number else piece.text
