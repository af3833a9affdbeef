"""Who did what, and when: an append-only chain of hashes, which holds no memo's words."""
