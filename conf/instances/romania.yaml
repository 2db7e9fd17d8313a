# Russell and Norvig's road map.
kind: romania
start: Arad
goal: Bucharest
count: 20
seed: 0
