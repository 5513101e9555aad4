"""`trodden mcp`: the tools with which a coding agent writes, runs and understands cases."""
