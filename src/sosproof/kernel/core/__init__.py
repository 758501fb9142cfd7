"""The first layer: the rules of the games, their values, and theorems composed from values."""
