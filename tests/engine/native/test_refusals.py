import pytest

from tablewright.engine.native import CannotCompile, Runner
from tests.engine.native.programs import program


@pytest.mark.parametrize(
    ("line", "rewrite"),
    [
        ("counts = {x: 1 for x in xs}", "Use a list"),
        ("seen = set(xs)", "Use a list"),
        ("s.out.append(random.randint(1, 6))", "Use table.roll"),
        ("random.shuffle(xs)", "Use table.roll"),
        ("name = f'{a}'", "Put the facts in an event"),
        ("print(a)", "table.say"),
        ("s.done = a", "bool(...)"),
        ("s.out = tuple(xs)", "list(...)"),
        ("twice = lambda x: 2 * x", "Define a function"),
        ("s.out += map(abs, xs)", "comprehension"),
        ("s.out.append(2**70 % 7 + 99999999999999999999 % 7)", "64 bits"),
    ],
)
def test_a_refusal_names_the_line_and_the_rewrite(line, rewrite, tmp_path):
    interpreter = program(tmp_path, "helper(s, xs, a)", before=f"def helper(s, xs, a):\n    {line}")
    (file,) = tmp_path.glob("*.py")
    number = file.read_text().splitlines().index(f"    {line}") + 1
    with pytest.raises(CannotCompile) as refusal:
        Runner(interpreter)
    assert f"{file.name}, line {number}: {line}" in str(refusal.value)
    assert rewrite in str(refusal.value)
