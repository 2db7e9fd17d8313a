# Your own function, called as h(state) or h(state, goal), and then args.
kind: python
function: null  # FILE.py:NAME
args: {}
batch: false  # true: it takes an array of states and returns an array
compile: auto  # auto: only with exactly Python's meaning; true: with Numba's; false: never
board: auto  # or tuple, list, rows, tuple_rows, array, matrix, text, node
