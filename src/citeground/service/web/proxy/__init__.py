"""The guard as a proxy for chat completions."""
