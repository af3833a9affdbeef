"""Compiles the built-in index from public data sets: `python -m index_build DATA_FOLDER [PART...]`."""
