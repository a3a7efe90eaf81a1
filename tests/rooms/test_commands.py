"""The room commands, as a GM types them."""

import json
import shlex
from pathlib import Path

import pytest

from tablewright.cli import main


@pytest.fixture
def run(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(command, *words, status=0):
        database = [] if command.startswith("verify") else ["--db", "cli.db"]
        with pytest.raises(SystemExit) as stopped:
            main(["room", *shlex.split(command), *map(str, words), *database])
        out, err = capsys.readouterr()
        assert stopped.value.code == status, err
        return json.loads(out) if "--json" in command else out + err

    run("new v")
    return run


def test_a_battle_from_roster_to_verified_reveal(run, fixtures):
    run("play v troll --seed 1 --max-stages 2 --json --roster", fixtures / "roster.csv")
    assert "Ivo" in run("act v --choices", fixtures / "choices.csv")
    run("act v --as eli evade")
    assert run("show v --as Eli --json")["game"]["question"]["chosen"] == "evade"
    while not run("next v --json")["game"]["over"]:
        assert "## " in run("report v")
    shown = run("show v --json")
    assert (shown["room"], shown["game"]["name"], shown["game"]["measures"]["stages"]) == ("v", "troll", 2)
    run("reveal v --out reveal.toml")
    run("verify reveal.toml", run("report v --json")["commitment"])
    run("verify reveal.toml", "0" * 64, status=1)
    run("export v --out v.json")
    run("import v.json --name w")
    assert run("log w --format csv") == run("log v --format csv")
    assert [each["room"] for each in run("list --json")["rooms"]] == ["v", "w"]


def test_a_newcomers_first_choice_is_their_own_and_counts_once(run):
    run("play v troll")
    sent = [run("act v --as Ana prowess --key k --json")["repeated"] for _ in range(2)]
    assert sent == [False, True]
    run("undo v --as Ana")
    assert run("show v --json")["game"]["seats"] == []
    assert run("play v task --as Ana --ruling pass --json")["game"]["measures"]["success"] == 1


def test_a_change_to_a_sheet_keeps_what_it_does_not_name(run):
    def change(words):
        return run(f"sheet v wod --as Ana --json {words}")["sheet"]["fields"]

    change("--pools brawl:7 --effects wounded:-2 --max-willpower 5")
    assert change("--willpower -1")["willpower"] == "4"
    after = change("--effects blessed:+1 --pools occult:5 --pools Brawl:+1 --willpower +1")
    assert (after["effects"], after["pools"]) == ("wounded:-2,blessed:+1", "Brawl:8,occult:5")
    assert after["willpower"] == "5"
    after = change("--effects -wounded,blessed:+2 --pools '' --willpower 1")
    assert (after["effects"], after["pools"], after["willpower"]) == ("blessed:+2", "", "1")


def test_a_check_for_several_is_made_for_each(run):
    run("sheet v wod --as Bo --pools brawl:3 --willpower 2")
    for names in ("--names Ana,Bo,Cy", "--as Ana --as Bo --as Cy"):
        entries = run(f"play v wod-live --pool 2 --willpower --json {names}")["entries"]
        assert [it["event"]["for"] for it in entries if it["kind"] == "start"] == ["Ana", "Bo", "Cy"]
    assert run("sheet v wod --as Bo --json")["sheets"][0]["fields"]["willpower"] == "0"


def test_a_game_night(run):
    run("sheet v clocks --as Ana --agility 1 mind=1")
    run("clock v Alarm --add bad --segments 1")
    assert "room tick v --db cli.db" in run("play v skill --as Ana --skills agility,mind --draws 1,2")
    ticked = run("tick v")
    assert "from 0 to 1" in ticked and "room effect v 2 --roll --db cli.db" in ticked
    run("effect v --roll --draws 4")
    run("night v")
    assert "deals 9 fire damage" in run("damage v 1d6 --dealer Imp --target Ana --type fire --draws 4,5")
    assert "Storm-Touched" in run("show v --as Ana")
    assert "undoes a damage roll" in run("undo v")


def test_a_player_hears_nothing_of_a_tick_when_every_clock_is_secret(run):
    run("clock v Doom --add bad --visibility gm-only")
    assert "tick" not in run("play v skill --as Ana --skills mind,mind --draws 1,2,3,4")


def test_the_gm_is_told_of_ticks_that_pile_up(run):
    run("clock v Alarm --add bad")
    run("play v skill --as Ana --skills mind,mind --draws 1,2,3,4")
    assert "Still waiting: 1 tick." in run("night v")
    run("play v skill --as Bo --skills mind,mind --draws 1,2,3,4")
    assert "the oldest tick (Ana: mind and mind)" in run("tick v")


def test_a_game_from_a_file_is_kept_but_not_exported_as_runnable(run):
    run("play v", Path(__file__).parents[2] / "examples" / "pig.py", "--goal", 1)
    run("act v --as Ana no")
    assert run("show v --json")["game"]["waiting"] == ["Player 2"]
    run("export v --out v.json")
    run("import v.json --name w")
    assert "no game 'pig'" in run("next w", status=2)
    run("play w scene --names Ana,Bo --seed 3")
    assert "discards nothing" in run("act w --as Ana none") + run("next w")
    assert "abandons Pig" in run("abandon w --game 1")


@pytest.mark.slow
def test_the_odds_come_at_set_up_and_before_combat(run):
    assert "room fair v --db cli.db" in run("play v troll")
    assert "New to the room: Ana." in run("act v --as Ana prowess")
    assert "interval" not in run("next v")
    assert "1 player with their own builds, playing casually: 0% (95% interval 0% to 1%" in run("next v")
    assert "Post them again" in run("fair v --json")["notices"][0]
    assert run("odds v --json")["parties"][0]["won"]["ci95"][0] > 0.01
    assert "sizes the troll" in run("undo v --list")


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("show vv", "Did you mean 'v'"),
        ("new V", "already a room"),
        ("next v", "No game is in progress"),
        ("act v --as Ana", "--choices FILE"),
        ("show v --as Zed", "no member called 'Zed'"),
        ("sheet v wod --wilpower 3", "Did you mean 'willpower'"),
        ("play v fashion --to blind", "Only a check"),
        ("export v --out cli.db", "database itself"),
        ("act v --as Dee --as=Eli attack", "'Dee' and 'Eli'"),
        ("play v wod-contest --pool 1 --against 1 --names A,B,C", "Name 2 at most"),
        ("play v wod --pool 1 --names A,B --draws 3", "--draws"),
        ("sheet v wod --effects -wounded", "no entry called 'wounded'"),
        ("delete v", "--yes"),
    ],
)
def test_a_mistake_names_its_cause(run, command, message):
    assert message in run(command, status=2)
