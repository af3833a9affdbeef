"""Find the passages of a text that bear on a question, and score them."""
