"""The battle in words: its events, and what each seat may see of it."""
