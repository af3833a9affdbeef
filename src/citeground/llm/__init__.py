"""The one client for chat models."""
