"""Answer a question from retrieved sources, and from nothing else."""
