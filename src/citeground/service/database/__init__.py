"""What the service keeps: SQLite by default, or any database that SQLAlchemy has a URL for."""
