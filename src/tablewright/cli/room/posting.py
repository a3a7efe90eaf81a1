"""What the GM of a Troll Battle posts, and how a player checks it."""

from collections.abc import Iterator
from pathlib import Path

import click

from tablewright.cli.game_command import json_option
from tablewright.cli.room.common import NUMBER, acting, game_option, in_room
from tablewright.cli.terminal import print_json, printable, write_file
from tablewright.engine.simulate import simulate
from tablewright.games.troll import TROLL, post
from tablewright.games.troll.settings import Settings
from tablewright.kit import InputError, Line, Upload, counted, line, quoted
from tablewright.kit.spreadsheet import read_text
from tablewright.rooms import Actor, Receipt, battle

TUNED = "--health-per-attack 2.5 --attack-per-player 1.25"

out_option = click.option("--out", type=Path, metavar="FILE", help="Write it to a file.")


@click.command("report")
@in_room
@click.option("--announcement", is_flag=True, help="The rules, stats and commitment to post first.")
@click.option("--post", "number", type=NUMBER, help="An earlier post, counted from 1.")
@game_option
@out_option
@json_option
def report_stage(
    gm: Actor, announcement: bool, number: int | None, match: int | None, out: Path | None, as_json: bool
) -> None:
    """The Markdown to post: the last stage's report, and the next stage's lore and choices."""
    posts = battle.posts(gm, match)
    if as_json:
        print_json(vars(posts))
    elif number and number > len(posts.stages):
        raise InputError(f"--post: the battle has {counted(len(posts.stages), 'post')} so far.")
    else:
        _put(posts.announcement if announcement else posts.stages[(number or 0) - 1], out)


@click.command()
@acting
@click.argument("file", required=False)
@click.option("--reset", is_flag=True, help="Go back to the standard template.")
@out_option
def template(gm: Actor, file: str | None, reset: bool, out: Path | None) -> Receipt | None:
    """Print the template of a stage's post, or replace it with FILE."""
    if sum(map(bool, (file, reset, out))) > 1:
        raise InputError("Give one of FILE, --reset and --out.")
    if file or reset:
        return battle.set_template(gm, read_text(Upload.open(file)) if file else None)
    _put(battle.template(gm), out)
    return None


@click.command()
@in_room
@game_option
@out_option
def reveal(gm: Actor, match: int | None, out: Path | None) -> None:
    """After a battle, publish the secret reactions."""
    if battle.posts(gm, match).reveal is None:
        battle.reveal(gm, match)
    _put(battle.posts(gm, match).reveal or "", out)


@click.command()
@click.argument("file")
@click.argument("commitment")
def verify(file: str, commitment: str) -> None:
    """Check revealed reactions against the COMMITMENT posted before the battle. It needs no room."""
    if not post.verify(Upload.open(file), commitment):
        click.echo(f"{quoted(file)} does not match: it is not what was sealed.")
        raise click.exceptions.Exit(1)
    click.echo("It matches: these reactions were sealed before the battle.")


def prospects(settings: Settings, players: int) -> Iterator[Line]:
    """A quick estimate of the party's chances, for the GM who has just set a battle up."""
    if 0 < players <= 20:
        won = simulate(TROLL, settings, games=100, compiled=False).to_json()["measures"]["won"]
        low, high = won["ci95"]
        yield line(
            f"Bots win about {won['mean']:.0%} of such battles (95% interval {low:.0%} to {high:.0%})."
        )
    if not (settings.health_per_player or settings.health_per_attack):
        yield line(f"For a troll that grows with the party, start with {TUNED}.")


def _put(text: str, out: Path | None) -> None:
    if out:
        write_file(out, text.encode("utf-8"))
    else:
        click.echo(printable(text), nl=False)
