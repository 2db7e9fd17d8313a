# Your own function, called as h(state, goal, **args).
kind: python
function: null  # FILE.py:NAME
args: {}
batch: false  # true: it takes an array of states and returns an array
compile: true  # where Numba can, and the result is the same
