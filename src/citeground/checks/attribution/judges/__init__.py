"""Those who can say whether passages support a statement, one to a file."""
