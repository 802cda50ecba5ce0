"""Files: rosters in, journals out, and whole parties both ways."""
