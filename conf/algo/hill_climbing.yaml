kind: hill_climbing
ties: auto  # or name
