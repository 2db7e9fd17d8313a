kind: jps
