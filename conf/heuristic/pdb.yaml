kind: pdb
partition: auto  # tiles: sizes such as 7-8, or lists of tiles
reflect: true  # tiles: also look up the reflected board, where the goal allows
discs: null  # Hanoi: the number of discs in a pattern
patterns: null  # lists of tokens, tiles, discs or variables; the default is chosen to fit in memory
lookups: null  # a list of regular, reflected, dual and reflected_dual
pick: max  # max takes the largest lookup, and random takes one by the state's hash
