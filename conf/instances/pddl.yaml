# Planning tasks in PDDL, or translated to Fast Downward's SAS format.
kind: pddl
path: null  # a task, a folder, a glob or a .sas file
domain: null  # by default, the domain file beside each task
