"""A task, in words."""

from collections.abc import Iterator

from tablewright.games.majordomus.task import CardTurned, LuckSpent, Reward, Ruled, TaskEnded, TaskSet
from tablewright.games.majordomus.traits import TRAITS
from tablewright.kit import Cast, Event, Line, Tone, counted, line

REWARDS = {
    Reward.NARRATE: " says how it happens.",
    Reward.EXPERIENCE: " earns a point of experience.",
    Reward.LUCK: " earns a point of luck.",
}


def narrate(event: Event, cast: Cast) -> Iterator[Line]:
    match event:
        case TaskSet(suit, target):
            yield line(Tone.HEADING(f"A task of {TRAITS[suit].title()} {suit.symbol}, target {target}"))
        case CardTurned(card, trait, target):
            total = card.rank + trait
            working = f"{card.rank} {'+' if trait > 0 else '-'} {abs(trait)} = " if trait else ""
            verdict = f"which reaches {target}" if total >= target else f"{target - total} short"
            yield line(cast[0], " turns up ", card.span, f": {working}", Tone.STRONG(total), f", {verdict}.")
        case LuckSpent(left):
            yield line(cast[0], " trusts to luck. ", Tone.FAINT(f"({counted(left, 'point')} left)"))
        case TaskEnded(critical=True, earned=earned):
            reward = line(" ", cast[0], REWARDS[earned]) if earned in REWARDS else ""
            yield line(Tone.GOOD("Critical success!"), " The ace of the suit.", reward)
        case TaskEnded(success):
            yield line(_verdict(success))
        case Ruled(success):
            ruling = "passes" if success else "fails"
            yield line(f"The GM {ruling} ", cast[0], "'s task with no draw. ", _verdict(success))


def _verdict(success: bool) -> Line:
    return line(Tone.GOOD("Success.") if success else Tone.BAD("Failure."))
