"""Read the prose around citations: what each is offered for, and which words are quoted from it."""
