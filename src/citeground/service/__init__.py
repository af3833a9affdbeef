"""The service for a firm: its database, accounts, audit log, review, monitoring and web front."""
