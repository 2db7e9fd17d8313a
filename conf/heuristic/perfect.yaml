# h*, from exact distances.
kind: perfect
