"""Measurements on real data: `python -m benchmarks DATA_FOLDER [NAME...]`. Needs the `bench` extra."""
