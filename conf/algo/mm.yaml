kind: mm
ties: auto  # or name
