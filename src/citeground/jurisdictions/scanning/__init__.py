"""What every country's grammar shares: preparing a text, running the grammars, and joining what they find."""
