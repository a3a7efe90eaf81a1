"""Each construct that compiles, held to Python itself."""

import pytest

from tests.engine.native.programs import both_ways, program

AGREE = {
    "arithmetic": """
        s.out += [a // b, a % b, a // -b, a % -b, a // 4, a % 4, -a, ~a, abs(a), a**b, a << b, a >> b]
        s.out += [a & b, a | b, a ^ b, a.bit_count(), a.bit_length(), *divmod(a, b), math.comb(b + 2, b)]
        s.out += [(a > 0) + (b > 2), 0 < a < b <= 4, not a, a or b, a and b, b if a else 7]
    """,
    "floats": """
        s.share = s.share * a + b / 4
        s.out += [int(s.share), round(a / 2), math.floor(a / 3), math.ceil(a / 3), a / b > 0.5]
        s.out.append(int(math.sqrt(b) * 1000))
        x = 0
        x += s.share
        s.share = abs(x) + max(a, 0.5)
    """,
    "reductions": """
        s.out += [sum(xs), sum(x * x for x in xs if x > 0), sum(xs, 10), min(xs), max(xs), max(a, b, 2)]
        s.out += [any(x > 2 for x in xs), all(xs), max((x for x in xs if x > 2), default=-9)]
        s.out += [max(xs, key=abs), min(xs, key=lambda x: (x % 2, -x)), next((x for x in xs if x > 1), 0)]
        s.out += [len(set(xs)), len({x % 2 for x in xs}), sum(x * y for x in xs for y in range(b) if y)]
        s.out.append(max(range(len(xs)), key=lambda i: xs[i]))
    """,
    "sorting": """
        s.out += sorted(xs) + sorted(xs, key=abs, reverse=True)
        many = [table.roll(9) for _ in range(70)]
        many.sort(key=lambda x: x % 3, reverse=a > 0)
        s.out += many
        s.players[0].hand = sorted([Card(x) for x in xs], key=attrgetter("rank"))
        s.out += [c.rank for c in sorted(Card(x) for x in xs)]
        s.out += [x + y for x, y in sorted([(x % 2, x) for x in xs])]
    """,
    "slices": """
        s.out += xs[a:] + xs[:a] + xs[::-1] + xs[a:b:2] + xs[b:a:-1] + [xs[-1]] + list(SQUARES[b : b + 2])
        first, *rest = xs
        s.out += [first, len(rest), (1, 2, 3)[1:][0]]
        del xs[a:b]
        s.out[:] = s.out + xs
    """,
    "list methods": """
        xs.insert(a, 99)
        xs.extend(x + 1 for x in range(b))
        xs.remove(99)
        xs.reverse()
        s.out += [xs.pop(), xs.pop(0), xs.count(1), a in xs, a not in (1, 2)]
        s.out += [b in range(1, 6, 2), a in {0, 3}]
        twin = xs.copy()
        xs.clear()
        s.out += [*twin, len(xs), *[0] * a, *([a, b] * 2), twin == [], [a] < twin]
    """,
    "loops": """
        for i, (x, y) in enumerate(zip(xs, reversed(xs)), 1):
            if x == 0:
                continue
            if x == 4:
                break
            s.out.append(i * x + y)
        else:
            s.out.append(100)
        while (a := a + 2) < 6:
            s.out.append(a)
        for x in xs:
            if x > 2:
                xs.append(x - 3)
        s.out += xs + [n for n in range(b, a, -2)] + [len(range(a, b, 3))]
    """,
    "lists that start empty": """
        seen = []
        for x in xs:
            if x not in seen:
                seen.append(x)
        s.out = seen
        s.players[1].hand = []
        grid = [[] for _ in range(b)]
        grid[0].append(a)
        s.out += [len(row) for row in grid]
    """,
    "none": """
        found = None
        for x in xs:
            if found is None or x > found:
                found = x
        s.limit = found if a > 0 else None
        s.best = Card(a) if b > 2 else None
        s.out += [s.limit or -1, s.limit == 2, s.best.rank if s.best else 0, s.best == Card(1)]
    """,
    "objects": """
        s.players.append(Player(score=a))
        winner = max(s.players, key=lambda p: p.score)
        winner.score += 1
        winner.hand.append(s.deck.deal(table))
        winner.hand.append(replace(winner.hand[0], name="twin"))
        s.deck.discard_all(s.players[1].hand)
        s.deck = Deck(s.deck.discards, s.deck.cards)
        s.out += [winner is s.players[1], len(s.deck), Card(9) in s.deck.cards, Card(a) < Card(b)]
        s.place = (s.place[1], a)
    """,
    "enums": """
        s.suit = table.pick(list(Suit))
        size = Size.LARGE if a else Size(0)
        s.out += [s.suit.red, POINTS[s.suit], size + 1, size.value, bool(size), s.suit.value == "clubs"]
        s.out += [points for suit, points in POINTS.items() if suit is not s.suit]
    """,
    "match": """
        match (a, b):
            case (0, _) | (_, 1):
                s.out.append(1)
            case (x, 2) if x > 0:
                s.out.append(x)
            case _:
                s.tree = Leaf(a)
        match s.tree:
            case Pair(Leaf(size), right):
                s.out.append(size + right.total())
            case Leaf(size=1):
                s.out.append(-1)
    """,
    "recursion": """
        s.tree = Pair(s.tree, Leaf(a))
        s.out += [s.tree.total(), isinstance(s.tree.right, Leaf), s.tree.left == s.tree]
    """,
    "one name, two types": """
        for each in xs:
            s.out.append(each)
        for each in s.players:
            s.out.append(each.score)
    """,
    "events that change the game": """
        table.say(Seen(table.roll(6)))
        table.say(Seen(f"{s.players[1].hand.pop()} and {len(xs)}"))
        table.tell(0, Seen(", ".join(str(x) for x in xs)))
        s.out.append(table.roll(6))
    """,
    "the table's verbs": """
        s.out += [table.total(b, 6), table.hits(b, 6, 5), table.chance(a, 6), *table.several(xs, b)]
        s.out += table.roll_kinds(b, (0, 0, 1, 2)) + table.draw_kinds([1, 1, 2, 3, 4], b, (0, 0, 1, 1))
    """,
}


@pytest.mark.parametrize("name", AGREE)
def test_compiles_to_what_python_does(name, tmp_path):
    for python, compiled in both_ways(program(tmp_path, AGREE[name])):
        assert compiled == python


@pytest.mark.parametrize(
    "body",
    [
        "s.out.append(b // a + xs[a] + xs.index(a))",
        "s.out.append(max(x for x in xs if x > 2) + xs.pop(b))",
        "s.limit = a if a > 0 else None\ns.out.append(s.limit + 1)",
        "if a > 0:\n    x = 1\ns.out.append(x)",
        "x, y = xs\ns.out += [p + q for p, q in zip(xs, range(b), strict=True)]",
    ],
)
def test_faults_where_python_raises(body, tmp_path):
    played = both_ways(program(tmp_path, body), games=200)
    assert {isinstance(python, Exception) for python, _ in played} == {True, False}
    for python, compiled in played:
        assert compiled == (None if isinstance(python, Exception) else python)
