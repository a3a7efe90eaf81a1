"""The rules of the battle. Start at `stages`."""
