import shlex

import pytest

from tablewright.engine.catalog import find_game, game_names


@pytest.mark.parametrize(
    "words",
    [
        "play wod --pool 2 --rote --source dice",
        "play --source dice --rote wod --pool=2",
        "play --rote --pool 2 wod",
        "play wod --pool -2 --effect blessed:+1 --effect armed:+3 --no-rote --rote",
    ],
)
def test_flags_come_in_any_order(run, words):
    assert run(words, "--draws", "3,10,8,4", "--json").json["measures"]["total"] == 2


@pytest.mark.parametrize(
    ("words", "total"),
    [("roll 2d6 + 1 --draws 3,4", 8), ("roll -1+d4 --draws 3", 2), ("play --draws 1 dice 1d6 - 2", -1)],
)
def test_an_expression_needs_no_flag(run, words, total):
    assert run(words, "--json").json["measures"]["total"] == total


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("paly", "'play'"),
        ("play", "GAME"),
        ("play trol", "'troll'"),
        ("play wod", "--pool is needed"),
        ("play wod --pol 3", "'--pool'"),
        ("play --pol 3 wod", "'--pool'"),
        ("play wod --pool", "needs a value"),
        ("play wod --pool --rote", "needs a value"),
        ("play wod --pool 101", "-100 to 100"),
        ("play wod 3", "belongs to no flag"),
        ("play wod --pool 1 --source crads", "'cards'"),
        ("play wod --pool 2 --draws 3", "Too few"),
        ("play wod --pool 1 --seed x", "--seed"),
        ("play wod --pool 1 --names a,b", "too many"),
        ("play examples/pig.py --bot hold20", "'hold-20'"),
        ("play examples/pog.py", "pig.py"),
        ("play tests/cli/auction.py --bot random --shares 0", "auction.py, line 42: ZeroDivisionError"),
        ("roll", "Give an expression"),
        ("simulate wod --pool 1 --games 0", "--games"),
        ("simulate wod --pool 1 --measure totl", "'total'"),
        ("odds wod --vary pol=1..3", "'pool'"),
        ("odds wod --vary pool", "give the values"),
        ("odds wod --vary pool=1..3:0", "step"),
        ("odds wod --vary pool=1..999999999999", "out of range"),
        ("odds wod --vary pool=1..99 --vary resist=1..99", "limit of 1,000"),
        ("odds wod --vary pool=1 --vary pool=2", "twice"),
        ("odds wod --pool 1 --vary pool=2,3", "both given and varied"),
        ("odds wod --pool 1 --budget nan", "--budget"),
        ("odds wod --pool 1 --plot odds.gif", ".png or .svg"),
        ("export fashion dek", "'deck'"),
    ],
)
def test_a_mistake_is_one_message(run, words, cause):
    ran = run(words)
    assert (ran.status, ran.out) == (2, "")
    assert cause in ran.err
    assert ran.err.count("Error: ") == 1 + ("ZeroDivision" in cause)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_settings_file_finds_its_neighbours_and_yields_to_flags(run, tmp_path, encoding):
    (tmp_path / "reserve.txt").write_bytes(b"12345")
    (tmp_path / "sale.toml").write_text('players = 9\nreserve = "reserve.txt"\n', encoding=encoding)
    ran = run("play tests/cli/auction.py --players 1 --json --settings", tmp_path / "sale.toml", typed="20\n")
    assert ran.json["measures"] == {"total": 25}


@pytest.mark.parametrize(("text", "cause"), [("pol = 1", "'pool'"), ("pool = ", "not TOML")])
def test_a_bad_settings_file_is_named(run, tmp_path, text, cause):
    (tmp_path / "check.toml").write_text(text, encoding="utf-8")
    ran = run("play wod --settings", tmp_path / "check.toml")
    assert ran.status == 2
    assert "check.toml" in ran.err
    assert cause in ran.err


def test_too_much_work_gives_a_command_that_runs(run):
    ran = run("odds fashion --players 3 --bot vain --budget 0.01")
    assert ran.status == 2
    assert ran.err.splitlines()[-1].strip() == "tablewright simulate fashion --players 3 --bot vain"
    command = shlex.split(run("odds dice", "999d999kh500 + 999d998kl400").err.splitlines()[-1])
    assert command == ["tablewright", "simulate", "dice", "999d999kh500 + 999d998kl400"]


@pytest.mark.parametrize("name", game_names())
def test_every_game_explains_itself(run, name):
    described, manual, usage = run(f"rules {name} --json").json, run(f"rules {name}"), run(f"play {name} -h")
    assert described["measures"]
    assert all(f"`{bot}`" in manual.out for bot in find_game(name).bots)
    assert all(f"--{setting['name']}" in usage.out for setting in described["settings"])
    assert name in [game["name"] for game in run("games --json").json["games"]]


def test_an_exported_deck_plays_like_the_shipped_one(run, tmp_path):
    deck, game = tmp_path / "mine.csv", "play fashion --players 3 --bot vain --seed 1 --json"
    assert run("export fashion deck --out", deck).status == 0
    assert run(game, "--deck", deck).json == run(game).json
    assert "--force" in run("export fashion deck --out", deck).err


@pytest.mark.parametrize(
    ("line", "offer"),
    [("pl", "play"), ("play tro", "troll"), ("play wod --ro", "--rote"), ("odds wod --source c", "cards")],
)
def test_completion(run, monkeypatch, line, offer):
    monkeypatch.setenv("_TABLEWRIGHT_COMPLETE", "bash_complete")
    monkeypatch.setenv("COMP_WORDS", f"tablewright {line}")
    monkeypatch.setenv("COMP_CWORD", str(len(line.split())))
    assert run("").out.split() == [f"plain,{offer}"]


def test_text_is_not_written_under_a_workbooks_name(run, tmp_path):
    assert ".csv" in run("export fashion deck --out", tmp_path / "deck.xlsx").err
    assert not list(tmp_path.iterdir())


def test_an_empty_settings_file_is_pointed_out(run, tmp_path):
    (tmp_path / "none.toml").touch()
    assert "holds no settings" in run("roll 1d6 --seed 1 --json --settings", tmp_path / "none.toml").err


@pytest.mark.parametrize(
    ("game", "flag"),
    [
        ("wod-extended --pool 1 --target 1", "--skill 2"),
        ("wod-extended --pool 1 --target 1", "--on-exceptional faster"),
        ("task --ruling pass", "--target 8"),
        ("troll --bot attack --no-events", "--fate-events classic"),
    ],
)
def test_a_setting_that_changes_nothing_is_pointed_out(run, game, flag):
    assert f"{flag.split()[0]} is not used" in run(f"play {game} --seed 1 --json {flag}").err
