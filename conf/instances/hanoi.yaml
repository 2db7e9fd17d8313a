# The Towers of Hanoi: first the whole tower on one peg, and then random arrangements.
kind: hanoi
size: 3
pegs: 3  # or 4
start: null  # or each disc's peg, smallest first: ABA
count: 1
seed: 0
