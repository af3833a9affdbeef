"""Show what two commits do differently: `python -m benchmarks.behaviour DATA_FOLDER BEFORE [AFTER]`.

Without AFTER, the working tree is compared. It exits 1 if anything differs. Needs the `bench` and `server` extras.
"""
