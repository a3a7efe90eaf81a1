"""The choice that each stage puts to a player, and the reference bots' answers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

from tablewright.games.troll import names
from tablewright.games.troll.party import ACTIONS, ATTRIBUTES, ITEMS, Action, Attribute, Item, Salve
from tablewright.kit import Dice, Question

T = TypeVar("T")

ATTRIBUTE_OPTIONS = (*ATTRIBUTES, Attribute.NONE)
ITEM_OPTIONS = (*ITEMS, Item.NONE)
ACTION_OPTIONS = (*ACTIONS, Action.PASS)
WILY = " The troll is wily, so make sure that someone has each."
STATS = {
    Attribute.PROWESS: "Attack",
    Attribute.HEALING: "Heal",
    Attribute.AGILITY: "Evade",
    Attribute.FORTUNE: "Fate",
}


def _read(question: Question[T], text: str, vocabulary: Mapping[T, str]) -> T:
    return names.named(text, vocabulary) or Question.read(question, text)


@dataclass(frozen=True)
class Muster:
    """The standing players, added up from what has been announced."""

    troll_attack: int = 0
    standing: int = 1
    twice_attack: int = 0  # twice their mean damage, if all attack
    twice_fate: int = 0  # twice the mean that they add to the roll for fate
    armored: int = 0
    healers: int = 0
    hurt: int = 0  # the health that healing could restore


@dataclass(frozen=True)
class WhichAttribute(Question[Attribute]):
    wily: bool = False  # the troll turns aside damage for each attribute or item that nobody has

    @property
    def options(self) -> Sequence[Attribute]:
        return ATTRIBUTE_OPTIONS

    @property
    def no_show(self) -> Attribute:
        return Attribute.NONE

    @property
    def prompt(self) -> str:
        return "What do you bring to a fight?" + WILY * self.wily

    def detail(self, option: Attribute) -> str:
        return f"{names.LONG_NAMES[option]}: your {STATS[option]} is a d4" if option in STATS else ""

    def read(self, text: str) -> Attribute:
        return _read(self, text, names.ATTRIBUTE_WORDS)


@dataclass(frozen=True)
class WhichItem(Question[Item]):
    salve: Salve
    attribute: Attribute
    health: int
    blow: int  # the troll's attack for each player, in hundredths
    wily: bool = False

    @property
    def options(self) -> Sequence[Item]:
        return ITEM_OPTIONS

    @property
    def no_show(self) -> Item:
        return Item.NONE

    @property
    def prompt(self) -> str:
        return "What do you grab?" + WILY * self.wily

    @property
    def gains(self) -> dict[Item, str]:
        return {
            Item.WEAPON: "+1 Attack",
            Item.SALVE: f"+1 {self.salve.capitalize()}",
            Item.ARMOR: "1 less damage from every hit",
            Item.CHARM: "+1 Fate",
        }

    def detail(self, option: Item) -> str:
        return f"{self.gains[option]} ({', '.join(names.EXAMPLES[option])})" if option in self.gains else ""

    def read(self, text: str) -> Item:
        return _read(self, text, names.ITEM_WORDS)


@dataclass(frozen=True)
class WhichAction(Question[Action]):
    attribute: Attribute  # as it is for this stage
    attack_bonus: int
    heal_bonus: int
    health: int
    hostage: bool
    lull: bool = False  # the troll is busy with a villager, and will not strike
    armored: bool = False
    party: Muster = Muster()

    @property
    def options(self) -> Sequence[Action]:
        return ACTION_OPTIONS

    @property
    def no_show(self) -> Action:
        return Action.PASS

    @property
    def prompt(self) -> str:
        return "The troll has a hostage, so attacks may miss. " * self.hostage + "What do you do?"

    def detail(self, option: Action) -> str:
        heal = self._stat(Attribute.HEALING, 0, self.heal_bonus)
        return {
            Action.ATTACK: f"deal {self._stat(Attribute.PROWESS, 1, self.attack_bonus)}",
            Action.EVADE: f"avoid {self._stat(Attribute.AGILITY, 1, 0)}",
            Action.HEAL: "you cannot: your Heal is 0" if heal == "0" else f"restore {heal} to the worst hurt",
        }.get(option, "")

    def read(self, text: str) -> Action:
        return _read(self, text, names.ACTION_WORDS)

    def _stat(self, attribute: Attribute, default: int, bonus: int) -> str:
        if self.attribute is not attribute:
            return str(max(default + bonus, 0))
        return f"d4{bonus:+}" if bonus else "d4"


@dataclass(frozen=True)
class WhichEnding(Question[int]):
    """A place in `endings`. The place past the last is an abstention."""

    endings: Sequence[str]

    @property
    def options(self) -> Sequence[int]:
        return range(len(self.endings) + 1)

    @property
    def no_show(self) -> int:
        return len(self.endings)

    @property
    def prompt(self) -> str:
        return "The troll is down. How does this end?"

    def label(self, option: int) -> str:
        return (*self.endings, "pass")[option]


@dataclass(frozen=True)
class Villager:
    """Takes an attribute and an item at random, and votes at random."""

    def which_attribute(self, question: WhichAttribute, dice: Dice) -> Attribute:
        return dice.pick(ATTRIBUTES)

    def which_item(self, question: WhichItem, dice: Dice) -> Item:
        return dice.pick(ITEMS)

    def which_ending(self, question: WhichEnding, dice: Dice) -> int:
        return dice.below(len(question.endings))


@dataclass(frozen=True)
class Roles(Villager):
    """Heals with healing, evades with agility, and otherwise attacks. Its build is random."""

    def which_action(self, question: WhichAction, dice: Dice) -> Action:
        if question.attribute is Attribute.HEALING:
            return Action.HEAL
        return Action.EVADE if question.attribute is Attribute.AGILITY else Action.ATTACK


@dataclass(frozen=True)
class Attacker(Villager):
    """Always attacks. Its build is random."""

    def which_action(self, question: WhichAction, dice: Dice) -> Action:
        return Action.ATTACK
