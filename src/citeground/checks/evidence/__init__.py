"""What the corpus has about a cited authority. Nothing here judges a citation."""
