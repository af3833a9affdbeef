"""Read from US opinions what became of the authorities that they cite."""
