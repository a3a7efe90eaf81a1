"""Write a tabletop game's rules once, then play it, get its exact odds and simulate it."""
