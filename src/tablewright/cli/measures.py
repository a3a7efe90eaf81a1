"""The option that chooses among a game's measures."""

import click

measure_option = click.option(
    "--measure", "wanted", multiple=True, metavar="NAME", help="Show only this measure. Repeatable."
)
