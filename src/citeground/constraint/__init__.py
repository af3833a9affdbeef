"""Keep a model, token by token, to the citations and the words of its sources."""
