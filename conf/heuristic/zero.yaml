# h is 0 in every state.
kind: zero
