"""Memos, and the attorney's review that each must pass. Every rule is enforced here, and none in a route."""
