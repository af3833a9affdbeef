"""What a caller supplies for one check, and which is never stored."""
