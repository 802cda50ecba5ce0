"""The cards of play: the day, its results, the party and its sheets."""
