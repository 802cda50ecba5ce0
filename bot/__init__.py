"""Hardtack: a Discord bot that runs a tabletop party's days in the wilderness."""
