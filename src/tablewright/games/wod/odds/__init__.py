"""Closed forms: the odds that the general solver would find, by polynomial arithmetic."""
