"""What a user is told when text, a file, a budget or a plug-in is at fault."""

import pytest

import tablewright
from tablewright.engine import catalog


@pytest.mark.parametrize("verb", ["roll", "odds dice", "simulate dice"])
def test_dice_text_is_blamed_on_no_flag(run, verb):
    assert run(verb, "5d10 roet").err.startswith("Error: Cannot read 'roet'")
    assert run(verb).err.startswith("Error: Give an expression")


def test_python_names_no_flag_either():
    with pytest.raises(tablewright.InputError, match=r"^Cannot read 'roet'"):
        tablewright.roll("5d10 roet")


@pytest.mark.parametrize("verb", ["odds dice", "simulate dice --games 10"])
def test_measured_dice_say_how_they_were_read(run, verb):
    assert run(verb, "4d6d1").out.startswith("4d6d1 is the sum of 4 six-sided dice, dropping the lowest.")


@pytest.mark.parametrize(
    "game", ["dice 50d10kh25", "wod --pool 9 --source cards", "wod-extended --pool 6 --target 12", "troll"]
)
def test_every_way_to_exact_odds_keeps_to_the_budget(run, game):
    ran = run(f"odds {game} --budget 0.000001")
    assert ran.status == 2
    assert "budget of 1e-06 seconds" in ran.err and "tablewright simulate" in ran.err


def test_a_spreadsheet_gets_round_chances_of_at_least(run):
    rows = run("odds wod --pool 1 --measure total --csv").out.splitlines()
    assert rows[1:4] == ["total,0,0.7,1.0", "total,1,0.27,0.3", "total,2,0.027,0.03"]


def test_a_misspelt_shipped_file_gets_the_nearest(run):
    assert "Did you mean 'classic'?" in run("play troll --reactions clasic").err


@pytest.mark.parametrize("text", ["pool = 2\ragain = 9\r", "```toml\npool\xa0= 2\nagain = 9\n```\n"])
def test_pasted_settings_read_like_typed_ones(run, tmp_path, text):
    (path := tmp_path / "check.toml").write_bytes(text.encode())
    assert run("play wod --draws 9,1,8 --json --settings", path).json["measures"]["total"] == 2


@pytest.mark.parametrize(("text", "status"), [("", 2), ('format = "1"', 0), ("format = 2", 2)])
def test_an_empty_reactions_file_is_not_taken_for_no_reactions(run, tmp_path, text, status):
    (path := tmp_path / "reactions.toml").write_bytes(text.encode())
    assert run("play troll --bot attack --seed 1 --reactions", path).status == status


@pytest.fixture
def broken_plug_ins(tmp_path, monkeypatch):
    info = tmp_path / "mouldy-1.0.dist-info"
    info.mkdir()
    files = {
        info / "METADATA": "Name: mouldy\nVersion: 1.0\n",
        info / "entry_points.txt": "[tablewright.games]\nmould = mouldy:GAME\npi = math:pi\n",
        tmp_path / "mouldy.py": "raise RuntimeError('gone off')\n",
    }
    for path, text in files.items():
        path.write_text(text, encoding="utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    catalog._installed.cache_clear()
    yield
    catalog._installed.cache_clear()


@pytest.mark.usefixtures("broken_plug_ins")
@pytest.mark.parametrize(("command", "cause"), [("play mould", "gone off"), ("rules pi", "is no Game")])
def test_a_broken_plug_in_is_named_and_hides_no_other_game(run, command, cause):
    ran, listing = run(command), run("games")
    assert ran.status == 2 and cause in ran.err and "uninstall mouldy" in ran.err
    assert listing.status == 0 and "troll" in listing.out and cause in listing.err
