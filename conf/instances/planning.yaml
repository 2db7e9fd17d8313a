# Your own conditions, operators and difference table.
kind: planning
path: null
