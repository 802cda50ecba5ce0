"""What a rule set is made of: pure functions and exact numbers, with the dice passed in."""
