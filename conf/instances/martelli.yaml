# Martelli's graphs, one of each size from 2. A* reopens their nodes exponentially often.
kind: martelli
size: 14
