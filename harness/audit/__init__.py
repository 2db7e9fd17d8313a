"""Is this heuristic admissible, consistent, and better informed than that one?"""
