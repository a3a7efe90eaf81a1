"""The game on paper: both decks, and the rules as these settings make them."""

from collections.abc import Iterator

from tablewright.games.fashion import pictures
from tablewright.games.fashion.cards import Card, Stat, Stats, Verb, printed_on
from tablewright.games.fashion.rounds import Breakdown, Judge
from tablewright.games.fashion.settings import Reveal, Settings
from tablewright.games.fashion.words import effect_words, score_words
from tablewright.kit import counted
from tablewright.kit.printing import Face, Figure, Pack, Printout, Section

TITLE = "High Fashion"
PLUM, TEAL, SOOT, NAVY, RUST = (112, 30, 72), (14, 84, 88), (58, 50, 46), (28, 48, 98), (140, 48, 20)
LOOKS = {
    Stat.STYLE: (PLUM, pictures.fan),
    Stat.REPAIR: (TEAL, pictures.cogs),
    Stat.GRIME: (SOOT, pictures.funnel),
}
PLAYER_COUNTS = range(2, 7)


def printout(rules: Settings) -> Printout:
    rounds = [(_judge(card), card.count) for card in rules.round_deck.judges]
    rounds += [(_breakdown(card, rules), card.count) for card in rules.round_deck.breakdowns]
    return Printout(
        cover=Face(
            name=TITLE,
            kind=f"A beauty pageant aboard a failing airship, for {rules.players} contestants",
            colour=PLUM,
            picture=[*pictures.airship()],
            flavour="An unofficial version of a game from jkopczyn/GameDesign. Printed with Tablewright.",
        ),
        rules=[
            Section("The aim", [*_aim(rules)]),
            Section("Setting up", [*_setting_up(rules)]),
            Section("Each round", [*_round(rules)]),
            Section(
                "A pageant",
                ["Everyone adds what the judge gives their table to their score. It can be negative."],
            ),
            Section("A repair", [*_repair(rules)]),
            Section("Effects", [*_effects(rules)]),
        ],
        packs=[
            Pack(
                Face(name=TITLE, kind="Manoeuvre", colour=PLUM, picture=[*pictures.airship_aloft()]),
                [(_manoeuvre(card), card.count) for card in rules.deck],
            ),
            Pack(Face(name=TITLE, kind="Round", colour=NAVY, picture=[*pictures.compass()]), rounds),
        ],
    )


def _manoeuvre(card: Card) -> Face:
    colour, picture = (SOOT, pictures.sparkles) if card.pure else LOOKS[known_for(card)]
    return Face(
        name=card.name,
        kind="Pure effect" if card.pure else "Manoeuvre",
        colour=colour,
        picture=[*picture()],
        figures=_figures(printed_on([card])),
        rules=_typeset(effect_words(card)),
        flavour=card.text,
    )


def known_for(card: Card) -> Stat:
    """The stat that gives a card its colour and picture."""
    repair = card.repair + sum(clause.amount for clause in card.effect if clause.verb is Verb.REPAIR)
    best = {Stat.GRIME: card.grime, Stat.REPAIR: repair, Stat.STYLE: card.style}
    return max(best, key=best.__getitem__)


def _judge(judge: Judge) -> Face:
    return Face(
        name=judge.name,
        kind="Pageant",
        colour=NAVY,
        picture=[*pictures.judge()],
        figures=_figures(judge.weights, "per "),
        rules=_typeset(f"Score {score_words(judge)}."),
        flavour=judge.text,
    )


def _breakdown(card: Breakdown, rules: Settings) -> Face:
    return Face(
        name=card.name,
        kind="Repair",
        colour=RUST,
        picture=[*pictures.airship_in_trouble()],
        figures=[
            Figure(f"for {n}", _typeset(str(card.threshold(n, rules.per_player)))) for n in PLAYER_COUNTS
        ],
        rules=f"Together, {'beat' if rules.must_exceed else 'reach'} the Repair for your number of players.",
        flavour=card.text,
    )


def _figures(stats: Stats, prefix: str = "") -> list[Figure]:
    return [
        Figure(prefix + stat.value.title(), _typeset(f"{stats.of(stat):+}") if stats.of(stat) else "")
        for stat in Stat
    ]


def _typeset(sums: str) -> str:
    return sums.replace("-", "−")


def _aim(rules: Settings) -> Iterator[str]:
    yield (
        f"Have the best score after {counted(rules.rounds, 'round')}. Tied leaders share the win. But if the "
        f"ship ever has {counted(rules.failures, 'failure')}, it crashes at once and everyone loses."
    )


def _setting_up(rules: Settings) -> Iterator[str]:
    yield (
        f"Pick {counted(rules.each, 'pageant')} and {counted(rules.each, 'repair')} at random, and shuffle "
        "them together, face down, as the round deck."
    )
    yield (
        f"Shuffle the manoeuvres and deal everyone a hidden hand of {rules.hand_size}. There is no hand "
        "limit. Give the first player a coin as the marker, and find a pencil for the scores and failures."
    )


def _round(rules: Settings) -> Iterator[str]:
    in_turn = "take turns, starting from the marker"
    at_once = "choose in secret and show your choices together; draws and extra plays follow, from the marker"
    order = {
        Reveal.OPEN: f"You {in_turn}.",
        Reveal.HIDDEN: f"You all {at_once}.",
        Reveal.MIXED: f"In a pageant, {in_turn}. In a repair, {at_once}.",
    }
    yield "1. Turn up a round card."
    yield (
        "2. Everyone plays a card, passes or redraws. To redraw, discard your hand, draw "
        f"{counted(rules.hand_size, 'card')} and play one. {order[rules.reveal]}"
    )
    yield (
        f"Cards stay in front of you, on your table, which holds {rules.table_size}. One more pushes the "
        "oldest to the discards, and then the new card takes effect."
    )
    yield "3. Hold the pageant, or attempt the repair."
    yield (
        "4. Everyone draws a card, from the marker, which then moves one seat on. When the deck is empty, "
        "shuffle the discards to make a new one."
    )


def _repair(rules: Settings) -> Iterator[str]:
    crew = f", and {rules.grime_bonus} more for each player with {rules.grime_needed} or more Grime"
    yield f"Add up the Repair on every table{crew if rules.grime_bonus else ''}."
    yield (
        f"The total must {'beat' if rules.must_exceed else 'reach'} the card’s number for {rules.players} "
        "players. If it does not, the ship takes a failure."
    )
    yield f"A success that passes that number by {rules.spare_to_mend} or more removes a failure."


def _effects(rules: Settings) -> Iterator[str]:
    yield (
        "Style, Repair and Grime count for as long as their card is on your table, and so does Style or "
        "Repair from an effect. Other effects happen once, in the order written, except that draws come "
        "after the rest and before any extra play."
    )
    yield (
        "An “if” looks only at the numbers in the medallions on your own table, the new card’s included, and "
        "never at what effects add."
    )
    if rules.two_cards:
        secret = "" if rules.reveal is Reveal.OPEN else " When choosing in secret, it can only come after."
        yield (
            "Once a turn you may also play a pure effect straight to the discards, before or after your own "
            f"card. After a redraw, your own card comes first.{secret}"
        )
