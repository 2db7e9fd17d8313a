# A monkey by the door wants the bananas that hang from the ceiling. A box stands at the window.
start: [monkey at door, monkey on floor, box at window]
goal: [monkey has bananas]

operators:
  walk to window:
    needs: [monkey at door, monkey on floor]
    adds: [monkey at window]
    deletes: [monkey at door]
  walk under bananas:
    needs: [monkey at door, monkey on floor]
    adds: [monkey under bananas]
    deletes: [monkey at door]
  push box under bananas:
    needs: [monkey at window, box at window, monkey on floor]
    adds: [monkey under bananas, box under bananas]
    deletes: [monkey at window, box at window]
  climb box:
    needs: [monkey under bananas, box under bananas, monkey on floor]
    adds: [monkey on box]
    deletes: [monkey on floor]
  grasp bananas:
    needs: [monkey on box, box under bananas]
    adds: [monkey has bananas]

# A higher rank is harder, and is worked on first.
differences:
  monkey has bananas: {rank: 4, operators: [grasp bananas]}
  monkey on box: {rank: 3, operators: [climb box]}
  box under bananas: {rank: 2, operators: [push box under bananas]}
  monkey under bananas: {rank: 1, operators: [walk under bananas]}
  monkey at window: {rank: 1, operators: [walk to window]}
