kind: gps
