"""Bring facts into the corpus: by importing files, by asking sources, and by updating what is held."""
