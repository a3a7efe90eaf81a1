"""Readers of the files that a GM can edit, and the ones that ship with the game."""

from importlib.resources import files

from tablewright.kit import Upload


def shipped(name: str) -> Upload:
    return Upload(name, (files("tablewright.games.troll") / "data" / name).read_bytes())
