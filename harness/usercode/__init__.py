"""Loading users' own code, calling it, and holding it to the limits."""
