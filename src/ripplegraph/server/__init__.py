"""The HTTP server: every operation, the resource routes, MCP, and who may use them."""
