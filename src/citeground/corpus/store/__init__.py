"""One SQLite file of facts: its format, and how it is read and written."""
