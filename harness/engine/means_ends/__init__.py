"""Means-ends analysis, which searches over goals and not over states."""
