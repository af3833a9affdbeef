"""CourtListener, from the Free Law Project: its API and its bulk files."""
