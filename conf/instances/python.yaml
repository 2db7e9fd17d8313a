# Your own problem class.
kind: python
problem: null  # FILE.py:NAME
args: {}
