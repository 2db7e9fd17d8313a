"""Planning tasks for means-ends analysis: conditions, operators and a difference table."""
