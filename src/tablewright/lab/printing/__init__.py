"""A game's printout, as a print-and-play PDF."""

from tablewright.lab.printing.pages import print_game

__all__ = ["print_game"]
