import re
import tomllib

import pytest


def test_a_sweep_in_every_form(run, tmp_path):
    words = "sweep dice --vary expression=3,5 --games 10 --seed 1"
    assert re.search(r"expression +total\s+3 +3 +±0\s+5 +5 +±0", run(words).out)
    assert run(words, "--csv").out.splitlines()[1:] == ["3,10,3.0,3.0,3.0", "5,10,5.0,5.0,5.0"]
    first, _ = run(words, "--json", "--plot", tmp_path / "a.png").json["points"]
    assert (first["settings"], first["games"]) == ({"expression": "3"}, 10)
    assert first["measures"]["total"] == {"mean": 3, "ci95": [3, 3], "counts": {"3": 10}}
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("sweep wod --vary pool=1..3 --pool 2", "both given and varied"),
        ("sweep fashion --vary bot=vain --bot vain", "both given and varied"),
        ("sweep wod --vary pool=1..3 --plot a.gif", "must end in .png or .svg"),
        ("sweep wod --vary pool=1..3 --plot nowhere/a.png", "folder that exists"),
        ("sweep wod --vary pool=1..3 --csv --json", "Choose one"),
        ("tune wod --vary pool=1..3 --goal success=0.5 --out nowhere/a.toml", "folder that exists"),
        ("tune wod --goal success=0.5", "Vary 1 to 6"),
        ("simulate wod --pool 1 --precision 0", "no precision"),
        ("simulate wod --pool 1 --precision nan", "no precision"),
        ("simulate troll --settings fiar", "Did you mean 'fair'"),
        ("odds fashion --vary bot=vain,eager", "use sweep"),
    ],
)
def test_mistakes(run, words, message):
    ran = run(words)
    assert (ran.status, ran.out) == (2, "") and message in ran.err


def test_tuned_settings_are_saved_whole_and_read_back(run, tmp_path):
    deck, out = tmp_path / "my deck.csv", tmp_path / "saved" / "tuned.toml"
    deck.write_text('name,count,style,repair\n"Ünder ""Dog""",20,1,2\n', encoding="utf-8")
    out.parent.mkdir()
    words = "tune fashion --players 2 --rounds 2 --vary deck.Dog.style=0..3 --goal top_score>=5 --games 30"
    tuned = run(words, "--deck", deck, "--out", out, "--json").json
    saved = tomllib.loads(out.read_text(encoding="utf-8"))
    assert saved == {"players": 2, "rounds": 2, "deck": "../my deck.csv", **tuned["settings"]}
    again = run(f"simulate fashion --games 30 --seed {tuned['seed']} --json --settings", out)
    assert again.json["measures"] == tuned["measures"]


def test_tune_finds_the_pool_and_says_when_there_is_none(run):
    words = "tune wod --vary pool=1..30 --games 20000 --seed 1 --goal"
    assert run(words, f"success={1 - 0.7**4:.3f}", "--json").json["settings"] == {"pool": 4}
    assert "success=0.1 cannot be reached" in run(words, "success=0.1").out


def test_precision(run):
    low, high = run("simulate dice d6 --precision 0.05 --json").json["measures"]["total"]["ci95"]
    assert 0.08 < high - low <= 0.1
