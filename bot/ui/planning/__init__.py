"""The cards that look ahead: odds, routes and advice."""
