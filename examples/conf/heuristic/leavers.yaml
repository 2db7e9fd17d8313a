defaults:
  - python

function: examples/conflicts.py:leavers
name: leavers
