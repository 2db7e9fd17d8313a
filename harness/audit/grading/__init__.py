"""Audits a class's files, each in a process of its own, and writes a page of feedback for each."""
