"""Collect the responses of models, and score their citations."""
