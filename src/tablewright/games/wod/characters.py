"""A character's sheet: named pools, status effects and willpower."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from tablewright.games.wod.contest import Contest, ContestSettings, against
from tablewright.games.wod.extended import Action, ExtendedSettings
from tablewright.games.wod.live import LiveSettings
from tablewright.games.wod.notation import DOTS, Effect, Status, named_number
from tablewright.games.wod.settings import MOST_EFFECTS, CheckSettings, Pool
from tablewright.kit import (
    CharacterRules,
    InputError,
    Line,
    Text,
    Tone,
    counted,
    flag,
    joined,
    line,
    many,
    naming,
    number,
    quoted,
    unknown,
)
from tablewright.kit.settings import declared, read_settings

Given = Mapping[str, object]
MOST_WILLPOWER = 20


@dataclass(frozen=True)
class NamedPool:
    name: str
    dots: int

    @classmethod
    def parse(cls, text: str) -> "NamedPool":
        name, dots = named_number(text, like="brawl:7", signed=False)
        if "+" in name or _is_number(name):
            raise InputError(
                f"{quoted(name)} would read as a sum of dots. Name the pool in words, without +."
            )
        return cls(name, dots)

    def __str__(self) -> str:
        return f"{self.name}:{self.dots}"


@dataclass(frozen=True)
class Sheet:
    pools: tuple[NamedPool, ...] = many(
        "Named pools, such as brawl:7,stealth:5.", Text(NamedPool.parse, "NAME:N"), 0, 100, ()
    )
    effects: tuple[Effect, ...] = many(
        "Status effects, with or without a number, such as wounded:-2.",
        Text(Status.parse, "NAME or NAME:±N"),
        0,
        MOST_EFFECTS,
        (),
    )
    off: tuple[str, ...] = many("The effects that are switched off.", Text(str, "NAME"), 0, MOST_EFFECTS, ())
    willpower: int | None = number("Willpower left (all of it if left out).", 0, MOST_WILLPOWER, None)
    max_willpower: int | None = number("Willpower when rested.", 0, MOST_WILLPOWER, None)

    def __post_init__(self) -> None:
        effects = [effect.name for effect in self.effects]
        _refuse_twins("pools", [pool.name for pool in self.pools])
        _refuse_twins("effects", effects)
        for name in self.off:
            if name.casefold() not in map(str.casefold, effects):
                raise InputError(f"{unknown('effect', name, effects)} Take it out of 'off', or add it.")
        if self.max_willpower is not None and self.willpower_left > self.max_willpower:
            raise InputError(
                f"Willpower {self.willpower} is above the maximum of {self.max_willpower}. Lower it, or "
                "raise the maximum."
            )

    @property
    def willpower_left(self) -> int:
        return (self.max_willpower or 0) if self.willpower is None else self.willpower

    def is_on(self, effect: Effect) -> bool:
        return effect.name.casefold() not in map(str.casefold, self.off)

    def dots(self, pool: str) -> int:
        """The dots in a pool's name, a number, or a sum of them such as `strength+brawl+1`."""
        known = {each.name.casefold(): each.dots for each in self.pools}
        total = 0
        for part in (" ".join(part.split()) for part in pool.strip().removeprefix("+").split("+")):
            if _is_number(part):
                total += DOTS.read(part)
            elif part.casefold() in known:
                total += known[part.casefold()]
            else:
                raise unknown("pool on the sheet called", part, [each.name for each in self.pools])
        return total


def _is_number(word: str) -> bool:
    return word.lstrip("-−").isdigit()


def _refuse_twins(what: str, names: list[str]) -> None:
    folded = [name.casefold() for name in names]
    for name in names:
        if folded.count(name.casefold()) > 1:
            raise InputError(f"Two {what} are called {quoted(name)}. Keep one, or rename the other.")


def show(sheet: Sheet) -> Iterator[Line]:
    pools = [line(pool.name, " ", Tone.STRONG(pool.dots)) for pool in sheet.pools]
    effects = [_effect(effect, sheet.is_on(effect)) for effect in sheet.effects]
    left, most = sheet.willpower_left, sheet.max_willpower
    yield line("Pools: ", joined(pools or [Tone.FAINT("none")], ", "))
    yield line("Effects: ", joined(effects or [Tone.FAINT("none")], ", "))
    dots = "●" * left + "○" * ((most or left) - left)
    yield line("Willpower: ", Tone.STRONG(left), "" if most is None else f" of {most}", dots and f" {dots}")


def _effect(effect: Effect, is_on: bool) -> Line:
    dice = f" {effect.dice:+}" if effect.dice else ""
    if not is_on:
        return line(Tone.FAINT(f"{effect.name}{dice} (off)"))
    return line(effect.name, *[" ", (Tone.BAD if effect.dice < 0 else Tone.GOOD)(dice.strip())] * bool(dice))


def affected(sheet: Sheet, modifiers: Sequence[tuple[str, int]]) -> Sheet:
    """The GM's effects count too, and each replaces its namesake on the sheet."""
    added: dict[str, Effect] = {}
    for name, dice in modifiers:
        added[name.casefold()] = Effect(name, dice + added.get(name.casefold(), Effect(name, 0)).dice)
    own = [
        each
        for each in sheet.effects
        if sheet.is_on(each) and each.dice and each.name.casefold() not in added
    ]
    return replace(sheet, effects=(*own, *added.values()), off=())


def fill_side(sheet: Sheet, given: Given, spell: Callable[[str], str] = str) -> dict[str, object]:
    """One side's settings, completed from its sheet. An effect that is given replaces its namesake."""
    filled, known = dict(given), declared(Pool)
    if isinstance(pool := given.get(spell("pool")), str):
        filled[spell("pool")] = sheet.dots(pool)
    extra = known["effect"].read(given.get(spell("effect")))
    replaced = {effect.name.casefold() for effect in extra}
    active = [
        each
        for each in sheet.effects
        if sheet.is_on(each) and each.dice and each.name.casefold() not in replaced
    ]
    if active:
        filled[spell("effect")] = [str(effect) for effect in (*active, *extra)]
    if known["willpower"].read(given.get(spell("willpower"))) and sheet.willpower_left == 0:
        raise InputError(
            naming(
                "The sheet has no willpower to spend. Leave out {}, or set willpower on the sheet.",
                flag(spell("willpower")),
            )
        )
    return filled


def fill_check(sheets: Sequence[Sheet], given: Given) -> Given:
    return fill_side(sheets[0], given) if sheets else given


def fill_extended(sheets: Sequence[Sheet], given: Given) -> Given:
    filled = fill_check(sheets, given)
    settings = read_settings(ExtendedSettings, filled)
    if sheets and settings.check.pool.willpower and (left := sheets[0].willpower_left) < settings.most_rolls:
        raise InputError(
            naming(
                "Willpower costs a point a roll: there may be {}, and the sheet has {}. Give {rolls} {}, or"
                " leave out {willpower}.",
                counted(settings.most_rolls, "roll"),
                left,
                left,
            )
        )
    return filled


def fill_contest(sheets: Sequence[Sheet], given: Given) -> Given:
    filled = fill_check(sheets, given)
    return fill_side(sheets[1], filled, against) if len(sheets) > 1 else filled


def spend(sheets: Sequence[Sheet], *points: int) -> list[Sheet]:
    """The sheets after each has paid its points of willpower."""
    after = list(sheets)
    for seat, (sheet, cost) in enumerate(zip(sheets, points, strict=False)):
        if cost:
            after[seat] = replace(sheet, willpower=max(sheet.willpower_left - cost, 0))
    return after


def apply_check(sheets: Sequence[Sheet], settings: CheckSettings | LiveSettings, _: object) -> list[Sheet]:
    return spend(sheets, settings.pool.willpower)


def apply_extended(sheets: Sequence[Sheet], settings: ExtendedSettings, action: Action) -> list[Sheet]:
    return spend(sheets, action.progress.rolls if settings.check.pool.willpower else 0)


def apply_contest(sheets: Sequence[Sheet], settings: ContestSettings, _: Contest) -> list[Sheet]:
    return spend(sheets, settings.ours.pool.willpower, settings.theirs.pool.willpower)


IN_CHECK = CharacterRules(
    system="wod",
    sheet=Sheet,
    show=show,
    fill=fill_check,
    apply=apply_check,
    affected=affected,
    spread="pools",
)
IN_EXTENDED = replace(IN_CHECK, fill=fill_extended, apply=apply_extended)
IN_CONTEST = replace(IN_CHECK, fill=fill_contest, apply=apply_contest, in_a_check=2)
