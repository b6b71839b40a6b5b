"""Grades one submitted notebook against its assignment. `runner.Grader` is the entry point."""
