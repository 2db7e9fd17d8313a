# Your own function, called as h(state, **args) or h(state, goal, **args).
kind: python
function: null  # FILE.py:NAME
args: {}
batch: false  # true: it takes an array of states and returns an array
compile: auto  # auto: if h stays exactly as in Python; true: with 64-bit integers; false: never
board: auto  # or tuple, list, rows, tuple_rows, array, matrix, text, words, spaced, commas, node
