"""Slash commands and buttons. Each declares its options, calls the game, and sends a card."""
