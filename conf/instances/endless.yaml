# An infinite space on which dfs never returns.
kind: endless
