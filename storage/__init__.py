"""SQLite: the connection, its migrations and one module per kind of record."""
