"""What each option of a fixed menu is worth, found by overruling the bots."""

from collections.abc import Iterator
from dataclasses import dataclass

from tablewright.engine.simulate import Simulation
from tablewright.lab.report.bench import Bench, Run
from tablewright.lab.report.bots import dragging
from tablewright.lab.report.contents import Finding, Level, Plot, Row, Section
from tablewright.lab.report.sample import Menu
from tablewright.lab.report.watched import EVERY_SEAT, Steer
from tablewright.lab.report.yardsticks import Yardstick

MOST_MENUS = 6
CLEAR, NO_LOSS = 5, 1  # points


@dataclass(frozen=True)
class Option:
    """`always` and `never` steer one side: the first seat among rivals, or else everyone."""

    label: str
    idle: bool
    always: Run
    never: Run
    alone: Run  # only the first seat always takes it
    course: Run  # everyone always takes it


class Choices:
    def __init__(self, bench: Bench) -> None:
        self.bench, self.team = bench, bench.rivalry is None and bench.seats > 1
        self.yardstick = bench.rivalry.seat(0) if bench.rivalry else bench.result
        menus = bench.sample.menus[:MOST_MENUS] if self.yardstick else ()
        self.menus = {menu: [self._option(menu, n) for n in range(len(menu.labels))] for menu in menus}

    def _option(self, menu: Menu, place: int) -> Option:
        def order(always: bool, seat: int, course: bool = False) -> Run:
            steer = Steer(menu.method, len(menu.labels), place, always, seat, menu.idle)
            return self.bench.order(steer=steer, course=course)

        side, alone = EVERY_SEAT if self.team else 0, order(True, 0)
        always = order(True, side) if self.team else alone
        course = order(True, EVERY_SEAT, course=True)
        return Option(menu.labels[place], place == menu.idle, always, order(False, side), alone, course)

    def sections(self, main: Simulation) -> Iterator[Section]:
        if not (self.menus and (yardstick := self.yardstick)):
            return
        plots, found = [], list[Finding]()
        for menu, options in self.menus.items():
            judged = list(self._judge(menu, options, yardstick, main)) if yardstick.sign else []
            plots.append(self._plot(menu, options, yardstick, main, judged))
            found += [*judged, *self._endless(menu, options)]
        intro = (
            f"The bots are overruled on one question, and play as usual otherwise. Each figure is the change "
            f"in {yardstick.name}, which is usually {yardstick.of(main)}."
        )
        yield Section("Choices", intro, plots, found)

    def _plot(
        self, menu: Menu, options: list[Option], yardstick: Yardstick, main: Simulation, judged: list[Finding]
    ) -> Plot:
        flags = {label: finding.kind for finding in judged for label in finding.about}
        columns = ["Always taken", "Never taken"]
        if self.team:
            columns = ["One player takes it", "Everyone takes it", "Nobody takes it"]
        rows = []
        for option in options:
            runs = [option.alone, option.always, option.never][-len(columns) :]
            changes = [yardstick.change(run.played, main) for run in runs]
            rows.append(Row(option.label, changes, flags.get(option.label, "")))
        return Plot(menu.title, columns, rows)

    def _judge(
        self, menu: Menu, options: list[Option], yardstick: Yardstick, main: Simulation
    ) -> Iterator[Finding]:
        def beats(run: Run, other: Run, by: float) -> bool:
            return bool(
                run.played and other.played and yardstick.gain(run.played, other.played).surely_above(by)
            )

        def no_better(run: Run, other: Run) -> bool:
            return bool(
                run.played and other.played and yardstick.gain(run.played, other.played).high < NO_LOSS
            )

        def fares(run: Run) -> str:
            return str(yardstick.of(run.played)) if run.played else "unknown"

        usual, idle = self.bench.main, next((option for option in options if option.idle), None)
        real = [option for option in options if not option.idle]
        for option in real if len(real) > 1 else ():
            others = [other for other in real if other is not option]
            about, name = [option.label], f"“{option.label}”"
            if no_better(usual, option.always) and all(beats(option.always, o.always, CLEAR) for o in others):
                evidence = (
                    f"{'If everyone takes it' if self.team else 'Taken'} every time, it brings "
                    f"{yardstick.name} to {fares(option.always)}. No other option comes near, and the bots’ "
                    f"own choices give {fares(usual)}."
                )
                yield Finding(Level.WARNING, "dominant", f"{menu.title} {name} is dominant", evidence, about)
            elif len(real) > 2 and no_better(usual, option.never):
                worst = all(beats(other.alone, option.alone, CLEAR) for other in others)
                if worst or (idle and no_better(option.alone, idle.alone)):
                    evidence = (
                        f"One player who always takes it brings {yardstick.name} to {fares(option.alone)}: "
                        f"{'worse than any other option' if worst or not idle else f'no better than “{idle.label}”'}. "
                        f"Never taking it gives {fares(option.never)}, which is no loss."
                    )
                    yield Finding(
                        Level.WARNING, "useless", f"{menu.title} {name} is useless", evidence, about
                    )

    def _endless(self, menu: Menu, options: list[Option]) -> Iterator[Finding]:
        if dragging(self.bench, self.bench.course):
            return  # They drag on whatever is chosen, and that has been said.
        for option in options:
            if not option.idle and (trouble := dragging(self.bench, option.course)):
                headline = f"{menu.title} If everyone always takes “{option.label}”, games may not end"
                yield Finding(Level.NOTE, "endless-choice", headline, trouble, [option.label])
