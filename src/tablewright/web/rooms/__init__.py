"""Rooms in the browser. `templates/screens/generic.html` says how a game gets a screen of its own."""
