"""Find a quotation in a source, and say how its words differ."""
