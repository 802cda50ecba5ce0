"""One SQLite file per server."""
