"""The three drivers that run a game's rules: `live`, `exact` and `simulate`."""
