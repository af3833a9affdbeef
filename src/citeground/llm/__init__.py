"""The client for chat models, and the relay that passes a request on to one."""
