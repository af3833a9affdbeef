"""What is known about the law: the store format, the built-in index and readers of publishers' files."""
