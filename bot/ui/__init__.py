"""What players see: cards, buttons and charts, and the one place that answers an interaction."""
