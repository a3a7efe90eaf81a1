"""The settings of a battle, and the opening state that they make."""

import re
from dataclasses import dataclass
from decimal import Decimal
from functools import partial

from tablewright.games.troll.battle import UNDRAWN, Battle, Phase, Rules
from tablewright.games.troll.lore import Lore, read_lore
from tablewright.games.troll.names import Party, read_party
from tablewright.games.troll.party import MOST_PLAYERS, Build, Salve
from tablewright.games.troll.roster import Roster, read_roster
from tablewright.games.troll.scaling import FAIR, FAIR_IF_CONFERRING, Scaling
from tablewright.games.troll.toml_files import shipped
from tablewright.games.troll.twist_files import read_fate_events, read_reactions
from tablewright.games.troll.twists import Twist
from tablewright.kit import (
    Cast,
    Fairness,
    InputError,
    Preset,
    Text,
    choice,
    counted,
    file,
    flag,
    naming,
    number,
    quoted,
    setting,
    switch,
    text,
)

PLAYERS, TROLL_HEALTH, TROLL_ATTACK = 8, 40, 10
MOST_RATE = 1000
FURY = 50  # or else a party that confers takes armor and healing, and never falls


def read_rate(text: str) -> Decimal:
    if (
        not re.fullmatch(r"[0-9]{1,4}(\.[0-9]{0,2})?|\.[0-9]{1,2}", text)
        or not 0 < Decimal(text) <= MOST_RATE
    ):
        raise InputError(f"{quoted(text)} is not a number from 0.01 to {MOST_RATE}, to two decimal places.")
    return Decimal(text)


RATE = Text(read_rate, f"0.01 to {MOST_RATE}")


@dataclass(frozen=True)
class Settings:
    players: int = number("How many players choose an attribute and an item.", 1, MOST_PLAYERS, PLAYERS)
    party: Party | None = text(
        "The players' builds, to start at stage three.", read_party, "prowess+weapon*3,healing,none", None
    )
    roster: Roster | None = file("A spreadsheet of names and builds, to start at stage three.", read_roster)
    troll_health: int | None = number(
        f"The troll's health: {TROLL_HEALTH} if left out, or near that if hidden.",
        1,
        10_000_000,
        None,
        secret=True,
    )
    troll_attack: int = number(
        "The damage that the troll spreads over the party.", 0, 1_000_000, TROLL_ATTACK
    )
    player_health: int = number("Each player's health. At 1 they are out.", 2, 1000, 4)
    health_per_player: Decimal | None = setting(RATE, "Scale the troll's health by head.", None, secret=True)
    attack_per_player: Decimal | None = setting(RATE, "Scale the troll's attack by head.", None)
    health_per_attack: Decimal | None = setting(
        RATE, "Scale the troll's health by the mean damage of the whole party's attack.", None, secret=True
    )
    fair: bool = switch("Scale the troll so that a party of any size wins about 70% of the time.")
    max_stages: int = number("The combat stages after which the troll collapses.", 1, 1000, 30)
    salve: Salve = choice("The stat that a salve adds 1 to.", Salve.HEALTH)
    swing: bool = switch("The troll adds a ferocity d4 to its attack, and subtracts an aim d4.")
    hide_health: bool = switch("Players see the troll's wounds in words. Only the GM sees its health.")
    events: bool = switch("A natural 1 or 20 on a fate roll brings an event.", True)
    confers: bool = switch("The party plans its builds and actions together, so a fair troll is tougher.")
    fate_events: tuple[Twist, ...] = file(
        "The events that fate can bring.", read_fate_events, {"classic": partial(shipped, "fate.toml")}
    )
    reactions: tuple[Twist, ...] = file(
        "The troll's secret reactions.",
        read_reactions,
        {name: partial(shipped, f"{name}.toml") for name in ("classic", "none")},
        secret=True,
    )
    lore: Lore = file(
        "The story, endings and rewards.", read_lore, {"classic": partial(shipped, "lore.toml")}
    )
    wiles: int = number(
        "The percentage of damage that the troll turns aside for each attribute or item that nobody has.",
        0, 50, default=0,
    )  # fmt: skip
    fury: int | None = number(
        f"The percentage that the troll's attack grows by after each combat stage from the third: 0 if left "
        f"out, or {FURY} for a fair troll and a party that confers.",
        0, 100, default=None,
    )  # fmt: skip

    def __post_init__(self) -> None:
        if self.party and self.roster:
            raise InputError(naming("{party} and {roster} both give the builds. Leave one out."))
        if self.fair and any(self.rates):
            raise InputError(
                naming("{fair} sets the troll's health and attack. Leave it out, or leave those to it.")
            )
        usual = {"players": PLAYERS, "troll-health": TROLL_HEALTH, "troll-attack": TROLL_ATTACK}
        for name, why in self.overruled.items():
            if name in usual and getattr(self, name.replace("-", "_")) not in (None, usual[name]):
                raise InputError(naming("{} cannot be used, as {}. Leave one out.", flag(name), why))

    @property
    def overruled(self) -> dict[str, str]:
        """The settings that others take the place of, and why."""
        by_head, by_attack, attack = self.rates
        found = {}
        if self.builds and self.players != len(self.builds):
            listing = flag("party" if self.party else "roster")
            found["players"] = naming("{} lists {}", listing, counted(len(self.builds), "player"))
        if not self.events:
            found["fate-events"] = naming("{events} is off")
        if self.fair or by_head or by_attack:
            scale = "fair" if self.fair else "health-per-player" if by_head else "health-per-attack"
            found["troll-health"] = naming("{} sets the troll's health", flag(scale))
        if self.fair or attack:
            found["troll-attack"] = naming(
                "{} sets the troll's attack", flag("fair" if self.fair else "attack-per-player")
            )
        return found

    @property
    def draws_health(self) -> bool:
        """Whether the health is hidden, and would otherwise follow from numbers that anyone can look up."""
        return self.hide_health and self.troll_health is None and not any(self.rates[:2])

    @property
    def rates(self) -> tuple[int, int, int]:
        """The scales that were given, in hundredths."""
        rates = (self.health_per_player, self.health_per_attack, self.attack_per_player)
        by_head, by_attack, attack = (int(100 * (rate or 0)) for rate in rates)
        return by_head, by_attack, attack

    @property
    def builds(self) -> tuple[Build, ...]:
        listed = self.party or self.roster
        return tuple(listed.builds) if listed else ()


def setup(settings: Settings) -> Battle:
    battle = vacant(settings)
    if not battle.players:
        battle.players = [battle.rules.recruit() for _ in range(settings.players)]
    return battle


def vacant(settings: Settings) -> Battle:
    """A battle with only the players whose builds are given: otherwise, nobody yet.

    A room starts one with `Live.start(TROLL, settings, vacant=True)`, and calls `join` for each person
    as they first choose.
    """
    rules = _rules(settings)
    phase = Phase.FIRST_ACTIONS if settings.builds else Phase.ATTRIBUTES
    battle = Battle(rules, [], phase, settings.troll_health or TROLL_HEALTH, settings.troll_attack)
    if settings.draws_health:
        battle.bulk = UNDRAWN
    for build in settings.builds:
        player = rules.recruit()
        player.attribute = build.attribute
        battle.equip(player, build.item)
        battle.players.append(player)
    return battle


def cast(settings: Settings) -> Cast:
    return settings.roster.cast if settings.roster else Cast()


def _rules(settings: Settings) -> Rules:
    return Rules(
        player_health=settings.player_health,
        max_stages=settings.max_stages,
        salve=settings.salve,
        swing=settings.swing,
        hide_health=settings.hide_health,
        wiles=settings.wiles,
        fury=FURY * (settings.fair and settings.confers) if settings.fury is None else settings.fury,
        scaling=(FAIR_IF_CONFERRING if settings.confers else FAIR)
        if settings.fair
        else Scaling(*settings.rates),
        fate_events=settings.fate_events if settings.events else (),
        reactions=settings.reactions,
        lore=settings.lore,
    )


SIZING = ("troll-health", "troll-attack", "health-per-player", "attack-per-player", "health-per-attack")


def ranges(settings: Settings) -> list[str]:
    players = len(settings.builds) or settings.players
    blow = min(players * (settings.player_health + 2), 1_000_000)  # enough to fell the party at once
    return [f"troll-health=1..{30 * players}", f"troll-attack=1..{blow}"]


PRESETS = {
    "fair": Preset(
        "A troll that grows with whoever turns up: about 70% wins, in 4 to 8 stages.",
        {"fair": True, **dict.fromkeys(SIZING)},
    ),
    "teamwork": Preset(
        "For 8 or more who confer: a wily troll, against which every attribute and item is worth taking.",
        {**dict.fromkeys(SIZING), "fair": False, "confers": True, "wiles": 20, "fury": FURY,
         "health-per-player": "6.5", "attack-per-player": "1.49"},
    ),
}  # fmt: skip
FAIRNESS = Fairness(
    "Make this a fair fight for my party",
    goals=("won=70%", "stages=4..8"),
    vary=ranges,
    overrules=("fair", *SIZING),
    win="won",
    switch="fair",
    styles={"playing casually": "roles", "conferring": "tactician"},
    bot=lambda settings: "tactician" if settings.confers else "roles",
)
