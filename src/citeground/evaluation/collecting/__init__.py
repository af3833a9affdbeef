"""Put questions to chat models, and keep their responses."""
