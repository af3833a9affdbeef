"""The HTTP service and the MCP server: parse a request, call the library, answer."""
