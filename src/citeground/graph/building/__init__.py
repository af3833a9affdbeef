"""Read decisions in parallel, and add them to the graph."""
