import io
import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from tablewright.engine.codec import decode, encode
from tablewright.games.roll_tables import roll_on
from tablewright.kit import Dice, InputError, Upload
from tablewright.kit.notices import collect_notices
from tablewright.kit.roll_tables import Die, Entry, RollTable, read_roll_table

SKY = (Entry(1, 3, "Fog"), Entry(4, 5, "Sleet, then rain"), Entry(6, 6, "Sun"))
OMENS = "# Omens\n\n| d100 | Omen |\n|---|---|\n| 01–75 | A crow |\n| 76-97 | 1d4 bells |\n| 99-00 | Dawn |\n"


class Faces(Dice):
    def __init__(self, *faces):
        self.faces = iter(faces)

    def below(self, count):
        return next(self.faces) - 1


def read(data, **options):
    return read_roll_table(Upload("sky", data.encode() if isinstance(data, str) else data), **options)


def foundry(formula, *results):
    return json.dumps({"name": "Sky", "formula": formula, "results": results}, indent=1)


def xlsx(*rows):
    book, out = Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(out)
    return out.getvalue()


SHAPES = {
    "pipes": "| d6 | Sky |\n|:-:|---|\n| 1-3 | **Fog** |\n| 4–5 | Sleet, then rain |\n| 6 | Sun |",
    "bare pipes": "1-3 | Fog\n4-5 | Sleet, then rain\n6 | Sun",
    "side by side": "|d6|Sky|d6|Sky|\n|-|-|-|-|\n|1-3|Fog|6|Sun|\n|4-5|Sleet, then rain|||",
    "lines": "1-3 Fog\n4 - 5 Sleet, then rain\n6 Sun",
    "loose lines": "2 owls hoot.\n\nRoll a d6.\n\n1-3: Fog\n\n4 to 5. Sleet,\n  then rain\n\n6+ Sun",
    "bullets": "---\ntags: x\n---\n- **1-3** Fog\n- **4-5** Sleet, then rain\n- **6** Sun",
    "csv": 'Roll,Result,Notes\n1-3,Fog,x\n4-5,"Sleet, then rain",\n6,Sun,',
    "headless csv": "1-3;Fog\n4-5;Sleet, then rain\n6;Sun",
    "titled tsv": "The sky\n\nd6\tWeather\n1-3\tFog\n4-5\tSleet, then rain\n6\tSun",
    "two ends": "Min;Max;Sky\n1;3;Fog\n4;5;Sleet, then rain\n6;;Sun",
    "weights": "Sky;Weight\nFog;3\nHail;0\nSleet, then rain;2.0\nSun;1\nTotal;6",
    "xlsx": xlsx(["d6", "Sky"], ["1-3", "Fog"], ["4-5", "Sleet, then rain"], [6, "Sun"]),
    "foundry": foundry(
        "1d6",
        {"text": "<p>Fog</p>", "range": [1, 3]},
        {"name": "", "description": "@UUID[Item.x]{Sleet}, then rain", "range": [4, 5]},
        {"name": "Sun", "description": "", "range": [6, 6]},
    ),
}
SHAPES["pasted foundry"] = f"```json\n// my sky\n{SHAPES['foundry']}\n```"

REFUSED = {
    "nothing covers 98 on the d100.*--reroll-gaps": OMENS,
    "one side too big. Give --die d3": foundry("1d4", *({"text": "Fog", "range": [n, n]} for n in (1, 2, 3))),
    r"line 1 \(1-3\) and line 2 \(3-6\) overlap at 3": "1-3 Fog\n3-6 Sun",
    "d4 cannot roll all of 4-6.*--die d6": "d4,Sky\n1-3,Fog\n4-6,Sun",
    "line 2: the roll is '4-b'": "1-3 Fog\n4-b Sun",
    "runs backwards": "3-1 Fog\n4-6 Sun",
    "made a date of it": "d6,Sky\n03-Jan,Fog\n4-6,Sun",
    "row 3 has no result": "d6,Sky\n1-3,Fog\n4-6,",
    "Did you mean 'weight'": "Result,Wieght\nFog,3\nSun,1",
    "the weight is '-1'": "Result,Weight\nFog,-1",
    "line 1, column 12 is not valid JSON": '{"name": 1 "results": []}',
    "'1d8\\+1d12' is not a table's die": foundry("1d8+1d12", {"text": "Fog", "range": [2, 20]}),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_every_shape_gives_the_same_table(shape):
    table = read(SHAPES[shape])
    assert (table.die, table.entries) == (Die(6), SKY)


@pytest.mark.parametrize("message", REFUSED)
def test_a_refusal_names_its_cause(message):
    with pytest.raises(InputError, match=message):
        read(REFUSED[message])


@pytest.mark.parametrize(
    ("text", "die", "spans"),
    [
        ("- 2 goblins\n- 3 orcs", "d2", ["1", "2"]),
        ("1. Fog\n1. Sun\n1. Hail", "d3", ["1", "2", "3"]),
        ("Fog\nSun", "d2", ["1", "2"]),
        ("2-6 Fog\n7-12 Sun", "2d6", ["2-6", "7-12"]),
        ("d10,Sky\n1-9,Fog\n0,Sun", "d10", ["1-9", "10"]),
        ("2d6,Sky\n6 or less,Fog\n7-9,Hail\n10+,Sun", "2d6", ["2-6", "7-9", "10-12"]),
    ],
)
def test_the_die_and_rolls_follow_the_entries(text, die, spans):
    table = read(text)
    assert (str(table.die), [entry.span for entry in table.entries]) == (die, spans)


def test_a_d66_is_two_dice_side_by_side():
    assert roll_on(read("d66,Sky\n11-36,Fog\n41-66,Sun"), Faces(4, 2)).rolls == (42,)


def test_one_of_several_tables_is_chosen_by_name():
    notes = OMENS + "\n## Sky (d6)\n" + SHAPES["lines"]
    assert read(notes, name="sky") == RollTable("Sky", Die(6), SKY)
    with pytest.raises(InputError, match=r"'Omens' and 'Sky'\. Choose one with --name"):
        read(notes)


def test_a_gap_is_rolled_again_and_dice_in_the_result_are_rolled():
    with collect_notices() as notices:
        table = read(OMENS, reroll_gaps=True)
    assert "nothing covers 98" in notices[0]
    assert str(roll_on(table, Faces(98, 80, 3)).line) == "98 → 80: 3 bells (1d4 = 3)"
    assert roll_on(table, Faces(100)).text == "Dawn"


@pytest.mark.parametrize(
    ("text", "rolled"),
    [("2d6 × 1,000 gold", "5000 gold"), ("d4+1 rats, 1D6 bats.", "3 rats, 3 bats."), ("R2d2", "R2d2")],
)
def test_only_dice_are_rolled_in_a_result(text, rolled):
    table = RollTable("Loot", Die(1), (Entry(1, 1, text),))
    assert roll_on(table, Faces(1, 2, 3)).text == rolled


def test_a_table_can_be_saved():
    table = read(SHAPES["pipes"])
    assert decode(json.loads(json.dumps(encode(table, RollTable))), RollTable) == table


@settings(derandomize=True, deadline=None, database=None, max_examples=400)
@given(
    st.sampled_from(list(SHAPES.values())),
    st.integers(0, 999),
    st.integers(0, 30),
    st.binary() | st.text('0169d-+|,;#*<"[]{}: \n').map(str.encode),
)
def test_any_bytes_give_a_whole_table_or_an_input_error(file, at, cut, noise):
    data = file.encode() if isinstance(file, str) else file
    at %= len(data)
    for damaged in (noise, data[:at] + noise + data[at + cut :]):
        with suppress(InputError):
            table = read(damaged)
            assert all(table.entry_for(roll) for roll in table.die.results[:200])
