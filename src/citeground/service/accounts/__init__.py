"""People, their roles, and how they and their programs prove who they are."""
