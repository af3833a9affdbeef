"""Citation grammars, one folder to a country. Each folder exports a `COUNTRY`."""
