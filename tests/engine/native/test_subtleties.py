"""Corners of Python where a compiler could differ from it in silence."""

import linecache
import sys

import pytest

from tablewright.engine.native import CannotCompile, Runner
from tests.engine.native.programs import both_ways, program

CLASSES = """
@dataclass(frozen=True)
class Pip:
    rank: int

    def __eq__(self, other):
        return self.rank == other

    def __mul__(self, times):
        return self.rank * times

    def __rmul__(self, times):
        return 7

    def __neg__(self):
        return 9

    def __getitem__(self, place):
        return self.rank

@dataclass(frozen=True)
class Zero:
    def __getitem__(self, place):
        return 0

@dataclass(eq=False)
class Guest(Player):
    seat: int = 0

@dataclass
class Capped:
    score: int

    def __setattr__(self, name, value):
        self.__dict__[name] = min(value, 2)

@dataclass
class Counter:
    count: int = 0

    @property
    def bumped(self):
        self.count += 1
        return self.count

class Weight(float, Enum):
    LIGHT = 1.0

@dataclass(frozen=True)
class Unannotated:
    bonus = 0

ODD = Unannotated()
object.__setattr__(ODD, "bonus", 5)

def through(function, items):
    return function(items)

def shout(s):
    words = f"{len(s.out):.1f}!"
    s.out.append(1)
    return words

def size(thing):
    return 1
"""
AGREE = {
    "built-ins passed as values": """
        s.out += [through(max, xs), through(min, xs), through(any, xs), through(all, xs)]
    """,
    "arguments after an iterable": """
        s.out.append(max((table.roll(9) for _ in range(a)), default=table.roll(4)))
        s.out.append(next((x for x in [table.roll(9)] if x > 4), table.roll(4)))
        s.out += sorted((table.roll(9) for _ in range(b)), reverse=table.chance(1, 2))
        s.out.append(sum((table.roll(9) for _ in range(b)), table.roll(4)))
    """,
    "a list is empty while it is sorted": "xs.sort(key=lambda x: xs.count(x))\ns.out += xs",
    "+= on an optional list": """
        held = xs if a > 0 else None
        if held:
            held += [9]
        s.out += xs
    """,
    "a chain through in": "s.out.append(a in [1, 2] == 1)",
    "a pattern that fails binds nothing": """
        match (b, a):
            case (a, 1):
                pass
        s.out.append(a)
    """,
    "an event that changes a local list": "mine = [a, b]\ntable.say(Seen(mine.pop()))\ns.out += mine",
    "an event's changing property": "c = Counter()\ntable.say(Seen(c.bumped))\ns.out.append(c.count)",
    "__eq__ with a number": "s.out.append(Pip(a) == 1)",
    "inherited __eq__": "s.out.append(Guest(a, [], 1) == Guest(1, [], 2))",
    "__getitem__ on a union": "s.out.append((Pip(a) if b > 2 else Zero())[0])",
    "lists that widen": """
        cells = [None] * 3
        cells[b % 3] = a
        shares = [0 for _ in xs]
        shares[0] += 0.5
        offer = [Card(x) for x in xs] if a else [None] + [Card(b)]
        s.out += [cell or 0 for cell in cells] + [int(2 * shares[0]), None in offer]
    """,
    "operators of an author's own": "s.out += [2 * Pip(a), -Pip(a)]",
    "infinity": "best = float('-inf')\nfor x in xs:\n    best = max(best, x)\ns.share = best",
}
REFUSED = {
    "table.say(Seen(shout(s)))": "on a line of its own",
    "table.say(Seen(' '.join(repr(table.roll(6)) for _ in xs)))": "on a line of its own",
    "table.say(Seen([repr(xs.pop()) for _ in range(1)]))": "repr",
    "s.out.append(1 == Pip(a))": "on the left",
    "s.out.append(Capped(b).score)": "ordinary method",
    "s.out.append(Weight.LIGHT == b)": "IntEnum",
    "s.out.append(ODD.bonus)": "Annotate it",
    "s.out.append(isinstance(Size.LARGE if a else 3, Size))": "isinstance",
    "s.out.append(max(3, Card(a), key=size) == 3)": "one type",
    "s.out.append(math.nan in [math.nan])": "nan",
}


@pytest.mark.parametrize("name", AGREE)
def test_agrees_with_python(name, tmp_path):
    for python, compiled in both_ways(program(tmp_path, AGREE[name], CLASSES)):
        assert compiled == python


@pytest.mark.parametrize("line", REFUSED)
def test_is_refused(line, tmp_path):
    with pytest.raises(CannotCompile, match=REFUSED[line]):
        Runner(program(tmp_path, line, CLASSES))


def test_a_whole_number_held_as_a_float_keeps_its_digits(tmp_path):
    played = both_ways(program(tmp_path, "x = 2**30 + 1 if a else 0.5\ns.out.append(x * x + 1 > x * x)"))
    assert all(compiled in (None, python) for python, compiled in played)
    assert any(compiled for _, compiled in played)


@pytest.mark.parametrize("change", ["GOAL = 2", "RULES['goal'] = 2", "House.goal = 2", "ROWS[0][0] = 2"])
def test_a_constant_that_changes_is_compiled_again(change, tmp_path):
    constants = "GOAL, RULES, ROWS = 1, {'goal': 1}, [[1]]\nclass House:\n    goal = 1"
    interpreter = program(tmp_path, "s.out.append(GOAL + RULES['goal'] + House.goal + ROWS[0][0])", constants)
    assert Runner(interpreter).play(0).state.out == [4]
    exec(change, vars(sys.modules[interpreter.game.step.__module__]))
    assert Runner(interpreter).play(0).state.out == [5]


@pytest.fixture
def edited(tmp_path):
    interpreter = program(tmp_path, "s.out.append(111)")
    (file,) = tmp_path.glob("*.py")
    file.write_text(file.read_text(encoding="utf-8").replace("111", "2222"), encoding="utf-8")
    linecache.checkcache()
    return interpreter, file


def test_a_games_file_is_compiled_as_it_was_loaded(edited):
    assert [compiled == python for python, compiled in both_ways(edited[0], 2)] == [True, True]


def test_a_module_edited_since_it_was_loaded_is_refused(edited):
    interpreter, file = edited
    del linecache.cache[str(file)]  # the text of an imported module is not kept
    with pytest.raises(CannotCompile, match="has changed"):
        Runner(interpreter)


def test_a_bot_that_could_keep_a_live_list_is_refused(tmp_path):
    classes = """
        @dataclass(frozen=True)
        class Again(YesOrNo):
            hand: Sequence[int]

        @dataclass
        class Elephant:
            last: Sequence[int] = ()

            def again(self, question, dice):
                self.last, before = question.hand, self.last
                return len(before) < len(question.hand)
    """
    body = "table.ask(Again(0, xs))\nxs.append(1)\ns.out.append(table.ask(Again(0, xs)))"
    interpreter = program(tmp_path, body, classes)
    interpreter.bots = [sys.modules[interpreter.game.step.__module__].Elephant()]
    with pytest.raises(CannotCompile, match="Keep a list"):
        Runner(interpreter)
