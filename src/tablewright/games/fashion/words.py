"""Cards in plain words, for prompts, boards and print."""

from tablewright.games.fashion.cards import Card, Clause, Condition, Stat, Verb
from tablewright.games.fashion.rounds import Judge
from tablewright.kit import counted


def signed(number: int) -> str:
    return f"{number:+}" if number else "0"


def effect_words(card: Card) -> str:
    return " ".join(map(_clause_words, card.effect))


def card_facts(card: Card) -> str:
    """
    >>> card_facts(Card("Wink", style=2, grime=1, effect=(Clause(Verb.DRAW, 1),)))
    'Style +2, Grime +1. Draw 1 card.'
    """
    stats = {"Style": card.style, "Repair": card.repair, "Grime": card.grime}
    numbers = ", ".join(f"{name} {value:+}" for name, value in stats.items() if value)
    return f"{numbers or 'No stats'}. {effect_words(card)}".strip()


def score_words(judge: Judge) -> str:
    weighted = _sum_words([(judge.weights.of(stat), stat.value.title()) for stat in Stat])
    return ", ".join([weighted, *(f"{bonus.points:+}{_when(bonus.condition)}" for bonus in judge.bonuses)])


def _sum_words(terms: list[tuple[int, str]]) -> str:
    words = ""
    for weight, name in terms:
        if weight:
            term = name if abs(weight) == 1 else f"{abs(weight)} × {name}"
            words += f" - {term}" if weight < 0 else f" + {term}"
    return words.removeprefix(" + ").strip() or "0"


def _clause_words(clause: Clause) -> str:
    match clause.verb:
        case Verb.CLEAR:
            action = "Discard your other table cards"
        case Verb.AGAIN:
            action = "You may play another card"
        case Verb.DRAW:
            action = f"Draw {counted(clause.amount, 'card')}"
        case Verb.STYLE | Verb.REPAIR:
            action = f"{clause.amount:+} {clause.verb.value.title()}"
    if clause.condition is None:
        return f"{action}."
    return f"If you have {_amount(clause.condition)}, {action[0].lower()}{action[1:]}."


def _when(condition: Condition | None) -> str:
    return f" with {_amount(condition)}" if condition else ""


def _amount(condition: Condition) -> str:
    printed = "" if condition.stat is Stat.GRIME else "printed "  # no effect changes Grime
    return f"{condition.least} or more {printed}{condition.stat.value.title()}"
