# Martelli's graphs, on which A* reopens exponentially: one of each size from 2.
kind: martelli
size: 14
