import pytest

from tablewright.engine.live import Live
from tablewright.games.wod import CHECK, CONTEST, EXTENDED, LIVE
from tablewright.games.wod.characters import Sheet, show
from tablewright.kit import InputError
from tablewright.kit.settings import read_settings, written

MARA = read_settings(
    Sheet,
    {
        "pools": "brawl:3,Stealth:2",
        "effects": "wounded:-1,blessed:+2",
        "off": "blessed",
        "willpower": 2,
        "max-willpower": 4,
    },
)


def play(game, sheets, **given):
    settings = read_settings(game.settings, game.characters.fill(sheets, given))
    return settings, game.characters.apply(sheets, settings, Live.start(game, settings, seed=1).state)


@pytest.mark.parametrize("game", [CHECK, LIVE])
@pytest.mark.parametrize(("pool", "size"), [("brawl", 2), ("stealth + BRAWL+1", 5), ("-2", -3), (4, 3)])
def test_a_pool_is_read_from_the_sheet_with_its_active_effects(game, pool, size):
    settings, sheets = play(game, [MARA], pool=pool)
    assert (settings.pool.size, sheets) == (size, [MARA])


def test_a_given_effect_replaces_its_namesake():
    assert play(CHECK, [MARA], pool="brawl", effect=["Wounded:-3", "dark:-1"])[0].pool.size == -1


def test_willpower_is_spent_until_it_is_gone():
    sheets = [MARA]
    for left in (1, 0):
        _, sheets = play(CHECK, sheets, pool="brawl", willpower=True)
        assert sheets[0].willpower == left
    with pytest.raises(InputError, match="no willpower"):
        play(CHECK, sheets, pool="brawl", willpower="on")


def test_an_extended_action_costs_a_point_a_roll():
    with pytest.raises(InputError, match="Give --rolls 2"):
        play(EXTENDED, [MARA], pool="brawl", target=99, willpower=True)
    assert play(EXTENDED, [MARA], pool="brawl", target=99, willpower=True, rolls=2)[1][0].willpower == 0


def test_each_side_of_a_contest_uses_its_own_sheet():
    settings, sheets = play(
        CONTEST, [MARA, MARA], pool="brawl", against="stealth", **{"against-willpower": 1}
    )
    assert (settings.ours.pool.size, settings.theirs.pool.size) == (2, 4)
    assert [sheet.willpower for sheet in sheets] == [2, 1]


def test_a_misspelt_pool_gets_the_nearest_name():
    with pytest.raises(InputError, match="Did you mean 'brawl'"):
        play(CHECK, [MARA], pool="brwal")


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"pools": "brawl:1,Brawl:2"}, "Two pools"),
        ({"pools": "7:7"}, "in words"),
        ({"off": "cursed"}, "no effect 'cursed'"),
        ({"willpower": 5, "max-willpower": 4}, "above the maximum"),
    ],
)
def test_a_sheet_that_makes_no_sense_is_refused(given, message):
    with pytest.raises(InputError, match=message):
        read_settings(Sheet, given)


def test_a_sheet_is_shown_and_reads_back():
    assert list(map(str, show(MARA))) == [
        "Pools: brawl 3, Stealth 2",
        "Effects: wounded -1, blessed +2 (off)",
        "Willpower: 2 of 4 ●●○○",
    ]
    assert read_settings(Sheet, written(MARA)) == MARA
