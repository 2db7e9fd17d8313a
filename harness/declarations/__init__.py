"""What an algorithm, a heuristic, a domain and an instance set declare about themselves."""
