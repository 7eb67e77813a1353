"""The operations as tools for an agent, over MCP or in any framework, and how to use them well."""
