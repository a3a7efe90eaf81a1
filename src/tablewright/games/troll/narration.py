"""Events in words. However large the party, an event takes a few short lines."""

from collections.abc import Iterable, Iterator, Sequence
from functools import singledispatch

from tablewright.games.troll import events
from tablewright.games.troll.events import Result, TrollSeen, Wounds
from tablewright.games.troll.names import LONG_NAMES
from tablewright.games.troll.party import Action, Attribute, Item
from tablewright.games.troll.twists import Does
from tablewright.kit import Cast, Line, Tone, counted, joined, line, listed

MOST_NAMED = 6
MOST_DICE = 8
MOST_FLOURISHES = 2

WOUNDS = {
    Wounds.UNHURT: "has not a mark on it",
    Wounds.SCRATCHED: "is scratched and annoyed",
    Wounds.BLOODIED: "is bloodied and breathing hard",
    Wounds.REELING: "is reeling",
    Wounds.DEAD: "is dead",
}
CARRIED = {Item.WEAPON: "Weapons", Item.SALVE: "Salves", Item.ARMOR: "Armour", Item.CHARM: "Charms"}
DOING = {Action.ATTACK: "Attacking", Action.EVADE: "Evading", Action.HEAL: "Healing", Action.PASS: "Passing"}
EFFECTS = {
    Does.HURT_TROLL: (Tone.GOOD, "The troll takes {amount}."),
    Does.WEAKEN_TROLL: (Tone.GOOD, "Its attack is {amount} lower from now on."),
    Does.SWARM: (Tone.GOOD, "The troll takes {amount} now, and again as every stage starts."),
    Does.GUARD: (Tone.BAD, "From now on it turns some of your blows aside."),
    Does.HURT_PLAYER: (Tone.BAD, "{name} takes {amount}."),
    Does.TAKE_ITEM: (Tone.BAD, "{name}'s {item} is lost for good."),
    Does.FINE_WEAPON: (Tone.GOOD, "{name} has +{amount} Attack from now on."),
    Does.HEAL_PARTY: (Tone.GOOD, "Everyone standing regains up to {amount}."),
    Does.HAMPER: (Tone.GOOD, "Its next swing is spoiled."),
    Does.BLIND: (Tone.GOOD, "It can hardly see: its next swing may miss."),
    Does.SECOND_HIT: (Tone.BAD, "Its next swing will hit twice."),
    Does.DISARM: (Tone.BAD, "Weapons go flying, and add nothing to the next attack."),
    Does.SICKEN: (Tone.BAD, "Everyone's next attack is {amount} weaker."),
    Does.HOSTAGE: (Tone.BAD, "While it has a hostage, each attack must roll for accuracy."),
    Does.SWAP_ATTRIBUTES: (Tone.BAD, "For one stage, prowess swaps with healing, and agility with fortune."),
    Does.SNACK: (Tone.BAD, "It will not swing for a stage, but it eats a villager unless you hit it hard."),
}


def who(seats: Sequence[int], cast: Cast) -> Line:
    return listed((cast[seat] for seat in seats), MOST_NAMED)


def flair(cast: Cast, seat: int, kind: str) -> str:
    return cast.flair.get(seat, {}).get(kind, "")


def paragraphs(passage: str) -> list[Line]:
    return [line(Tone.LORE(paragraph)) for paragraph in passage.splitlines()]


def troll_in_words(troll: TrollSeen) -> Line:
    numbers = f": {troll.health:,} of {troll.full_health:,} health" if troll.health else ""
    return line("The troll ", Tone.STRONG(WOUNDS[troll.wounds]), numbers, ".")


def _verb(seats: Sequence[int], one: str, many: str) -> str:
    return f" {one if len(seats) == 1 else many}"


def _dice(faces: Sequence[int]) -> Line:
    return line(" (d4: ", joined(map(Tone.DIE, faces)), ")") if 0 < len(faces) <= MOST_DICE else line()


def _flourishes(seats: Iterable[int], cast: Cast, kind: str, form: str, turn: int) -> Iterator[Line]:
    """A few players' own words. `turn` is any number that varies, so that the spotlight moves."""
    keen = [seat for seat in seats if flair(cast, seat, kind)]
    for place in range(min(len(keen), MOST_FLOURISHES)):
        seat = keen[(turn * 7919 + place) % len(keen)]
        yield line("  ", cast[seat], Tone.LORE(form.format(flair(cast, seat, kind))))


def _roll_call(title: str, seats: Sequence[int], cast: Cast) -> Iterator[Line]:
    if seats:
        yield line(Tone.STRONG(title), ": ", who(seats, cast), ".")


@singledispatch
def narrate(event: object, cast: Cast) -> Iterator[Line]:
    raise TypeError(f"{type(event).__name__} is not an event of this game.")


@narrate.register
def _stage_opened(event: events.StageOpened, cast: Cast) -> Iterator[Line]:
    yield line(Tone.HEADING(f"Stage {event.stage}"))
    yield from paragraphs(event.lore)


@narrate.register
def _arrived(event: events.Arrived, cast: Cast) -> Iterator[Line]:
    yield line(who(event.seats, cast), _verb(event.seats, "comes", "come"), " running to help.")


@narrate.register
def _attributes_chosen(event: events.AttributesChosen, cast: Cast) -> Iterator[Line]:
    for attribute in Attribute:
        seats = [seat for seat, chosen in enumerate(event.attributes) if chosen is attribute]
        yield from _roll_call(LONG_NAMES.get(attribute, "Nothing but nerve"), seats, cast)


@narrate.register
def _items_chosen(event: events.ItemsChosen, cast: Cast) -> Iterator[Line]:
    for item in Item:
        seats = [seat for seat, chosen in enumerate(event.items) if chosen is item]
        yield from _roll_call(CARRIED.get(item, "Empty-handed"), seats, cast)
    holders = (seat for seat, item in enumerate(event.items) if item is not Item.NONE)
    yield from _flourishes(holders, cast, "item", " comes away with: {}", len(event.items))


@narrate.register
def _actions_chosen(event: events.ActionsChosen, cast: Cast) -> Iterator[Line]:
    for action, title in DOING.items():
        seats = [seat for seat, chosen in zip(event.seats, event.actions, strict=True) if chosen is action]
        yield from _roll_call(title, seats, cast)


@narrate.register
def _fate_rolled(event: events.FateRolled, cast: Cast) -> Iterator[Line]:
    fate = f" + {event.party_fate:,}" if event.party_fate else ""
    first = Tone.GOOD("The party acts first.") if event.party_first else Tone.BAD("The troll acts first.")
    party, troll = Tone.DIE(event.party_die), Tone.DIE(event.troll_die)
    yield line("Fate: ", party, fate, " against the troll's ", troll, ". ", first)


@narrate.register
def _favoured(event: events.Favoured, cast: Cast) -> Iterator[Line]:
    yield from _flourishes(event.seats, cast, "luck", " trusts to luck: {}", event.stage)


@narrate.register
def _twisted(event: events.Twisted, cast: Cast) -> Iterator[Line]:
    yield line(Tone.STRONG(f"{event.name}!"), " ", Tone.LORE(event.line))


@narrate.register
def _affected(event: events.Affected, cast: Cast) -> Iterator[Line]:
    tone, form = EFFECTS[event.does]
    seat = event.seat or 0
    words = form.format(amount=event.amount, name=cast.name(seat), item=flair(cast, seat, "item") or "item")
    yield line("  ", tone(words))


@narrate.register
def _raged(event: events.Raged, cast: Cast) -> Iterator[Line]:
    yield line("The troll is losing its temper. Its attack is now ", Tone.BAD(f"{event.attack:,}"), ".")


@narrate.register
def _stung(event: events.Stung, cast: Cast) -> Iterator[Line]:
    yield line("The swarm stings the troll for ", Tone.GOOD(event.damage), ".")


@narrate.register
def _attacked(event: events.Attacked, cast: Cast) -> Iterator[Line]:
    if event.missed:
        yield line(who(event.missed, cast), _verb(event.missed, "swings", "swing"), " wide of the hostage.")
    if event.seats:
        hit = _verb(event.seats, "hits", "hit") + (" past its guard" if event.guarded else " the troll")
        damage = Tone.GOOD(f"{event.damage:,}")
        yield line(who(event.seats, cast), hit, " for ", damage, _dice(event.faces), ".")
        yield from _flourishes(event.seats, cast, "attack", " attacks: {}", event.damage)
        yield from _flourishes(event.seats, cast, "battle cry", " cries “{}”", event.damage + 1)


@narrate.register
def _healed(event: events.Healed, cast: Cast) -> Iterator[Line]:
    healers = who(event.healers, cast)
    if event.given:
        given = line(Tone.GOOD(f"{event.given:,}"), " health", _dice(event.faces))
        patients = who(event.patients, cast)
        yield line(healers, _verb(event.healers, "restores", "restore"), " ", given, " to ", patients, ".")
        yield from _flourishes(event.healers, cast, "healing", " heals: {}", event.pool)
    elif event.pool:
        yield line(healers, _verb(event.healers, "finds", "find"), " nobody to patch up.")
    else:
        yield line(healers, _verb(event.healers, "offers", "offer"), " kind words, which heal nothing.")


@narrate.register
def _swung(event: events.Swung, cast: Cast) -> Iterator[Line]:
    wild = " So wild a swing is easier to evade." if event.aim == 4 else ""
    yield line(
        "The troll winds up: ferocity ", Tone.DIE(event.ferocity), ", aim ", Tone.DIE(event.aim), ".", wild
    )


@narrate.register
def _swing_missed(event: events.SwingMissed, cast: Cast) -> Iterator[Line]:
    yield line(Tone.GOOD("The troll swings at nothing but air."))


@narrate.register
def _struck(event: events.Struck, cast: Cast) -> Iterator[Line]:
    yield line("The troll lays about it for ", Tone.BAD(f"{event.attack:,}"), ".")
    by_damage: dict[int, list[int]] = {}
    for seat, damage in zip(event.seats, event.damage, strict=True):
        by_damage.setdefault(damage, []).append(seat)
    for damage, seats in sorted(by_damage.items(), reverse=True)[:MOST_NAMED]:
        taken = line(_verb(seats, "loses", "lose"), " ", Tone.BAD(damage)) if damage else None
        yield line("  ", who(seats, cast), taken or _verb(seats, "takes", "take") + " no damage", ".")
    yield from _flourishes(event.evaders, cast, "evade", " evades: {}", sum(event.damage))


@narrate.register
def _fell(event: events.Fell, cast: Cast) -> Iterator[Line]:
    yield line(
        who(event.seats, cast), Tone.BAD(_verb(event.seats, "is", "are") + " critically wounded and out.")
    )


@narrate.register
def _snack_ended(event: events.SnackEnded, cast: Cast) -> Iterator[Line]:
    if event.eaten:
        yield line(Tone.BAD("It was not enough. The troll eats a villager, boots and all."))
    else:
        yield line(Tone.GOOD("The troll yelps and drops its snack, who runs off."))


@narrate.register
def _stage_ended(event: events.StageEnded, cast: Cast) -> Iterator[Line]:
    yield line(troll_in_words(event.troll), f" Standing: {event.standing:,} of {event.players:,}.")


@narrate.register
def _troll_health(event: events.TrollHealth, cast: Cast) -> Iterator[Line]:
    yield line(Tone.FAINT(f"For the GM: the troll has {event.health:,} of {event.full_health:,} health."))


@narrate.register
def _collapsed(event: events.Collapsed, cast: Cast) -> Iterator[Line]:
    yield line(Tone.HEADING("The troll collapses"))
    yield from paragraphs(event.lore)


@narrate.register
def _voted(event: events.Voted, cast: Cast) -> Iterator[Line]:
    counts = (f"{name} {votes:,}" for name, votes in zip(event.endings, event.votes, strict=True))
    yield line("Votes: ", joined(counts, ", "), ". Lots settle the tie." if event.tied else ".")


@narrate.register
def _rewarded(event: events.Rewarded, cast: Cast) -> Iterator[Line]:
    yield line(Tone.HEADING(event.ending.name))
    yield from paragraphs(event.ending.text)
    if event.villagers_eaten:
        yield line(Tone.BAD(f"The village mourns {counted(event.villagers_eaten, 'neighbour')}."))
    if event.ending.rewards:
        yield line(Tone.STRONG("Rewards for everyone who fought, standing or not:"))
        tone = Tone.PLAIN if event.result is Result.DEFEAT else Tone.GOOD
        yield from (line("  ", tone(reward)) for reward in event.ending.rewards)
