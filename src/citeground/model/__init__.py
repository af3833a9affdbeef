"""Frozen value types, the rule table and the protocols that join the layers. No I/O."""
