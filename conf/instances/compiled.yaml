kind: compiled
source: null  # FILE.py:NAME of a function that returns instances
args: {}
