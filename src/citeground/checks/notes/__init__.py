"""What a reader should know, though it accuses no citation."""
