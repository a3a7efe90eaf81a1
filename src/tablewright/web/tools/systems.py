"""The shelf: which games make up each system, and how each is introduced."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from tablewright.engine.catalog import AnyGame
from tablewright.games.clocks.effects import BOONS, DETRIMENTS
from tablewright.games.majordomus.traits import TRAITS
from tablewright.web.config import Config


@dataclass(frozen=True)
class Tool:
    game: str
    label: str
    verb: str = "Roll"
    screen: str = "any"  # its template
    opening: Mapping[str, object] = field(default_factory=dict)  # the settings that it first shows
    words: Mapping[str, object] = field(default_factory=dict)  # the game's own names for its controls


@dataclass(frozen=True)
class System:
    slug: str
    name: str
    pitch: str
    tools: tuple[Tool, ...]
    ours: bool = True  # so it has art, and a how-to-play in templates/tools/how/


_EFFECTS = {"boons": BOONS, "detriments": DETRIMENTS}

SYSTEMS = (
    System(
        "wod", "World of Darkness", "Gather your pool, count the eights, and hope that the tens keep coming.",
        (
            Tool("wod", "Check", screen="wod", opening={"pool": 5}),
            Tool("wod-extended", "Extended", screen="wod", opening={"pool": 5, "target": 10}),
            Tool("wod-contest", "Contest", screen="wod", opening={"pool": 5, "against": 4}),
            Tool("wod-live", "Live", "Draw", screen="wod"),
        ),
    ),
    System(
        "majordomus", "Majordomus", "One card settles a task. Three beats of poker settle a quarrel.",
        (
            Tool("task", "Card task", "Draw", "task", {"target": 8}, {"traits": TRAITS}),
            Tool("scene", "Scene", "Deal"),
        ),
    ),
    System(
        "clocks", "Skills and Clocks", "Every success and every slip is a tick. Which clock strikes first?",
        (
            Tool("skill", "Skill check", screen="skill", words=_EFFECTS),
            Tool("clocks", "Clock race", "Race", screen="skill", words=_EFFECTS),
        ),
    ),
    System(
        "fashion", "High Fashion", "Win the pageant. Somebody else will surely mend the airship.",
        (Tool("fashion", "Play the bots", "Deal"),),
    ),
    System(
        "troll", "Troll Battle", "One troll, one village, and as many heroes as can hold a frying pan.",
        (Tool("troll", "Fight beside bots", "Fight"),),
    ),
    System(
        "dice", "Dice", "Any roll that you can write, read back in plain words, with its exact odds.",
        (Tool("dice", "Dice roller", screen="dice", opening={"expression": "4d6kh3"}),),
    ),
)  # fmt: skip


def shelf(config: Config) -> list[System]:
    """Our systems, and then one for each plug-in and `--game` file."""
    ours = {tool.game for system in SYSTEMS for tool in system.tools}
    guests = [config.game(name) for name in config.game_names() if name not in ours]
    return [*SYSTEMS, *map(_guest, guests)]


def find_tool(config: Config, game: str) -> tuple[System, Tool]:
    found = ((system, tool) for system in SYSTEMS for tool in system.tools if tool.game == game)
    guest = _guest(config.game(game))
    return next(found, (guest, guest.tools[0]))


def _guest(game: AnyGame) -> System:
    title = game.name.replace("-", " ").title()
    return System(game.name, title, game.summary, (Tool(game.name, "Play", "Play"),), ours=False)
