kind: pdb
partition: auto  # tiles: sizes such as 7-8, or lists of tiles
reflect: true  # tiles: also look up the reflected board, where the goal allows
discs: null  # Hanoi: how many go in a pattern
patterns: null  # lists of tokens, tiles, discs or variables; by default some that fit in memory
lookups: null  # a list of regular, reflected, dual and reflected_dual
pick: max  # of the lookups, or random
