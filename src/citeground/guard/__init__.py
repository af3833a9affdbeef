"""Stand between a model and its reader: screen the question, check the answer, and apply a policy."""
