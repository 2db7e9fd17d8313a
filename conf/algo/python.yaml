# Your own search, called as search(problem, h, **args). The short form is algo=FILE.py:NAME.
kind: python
function: null  # FILE.py:NAME
args: {}
