"""Executes a page once, for its outputs, inline expressions, widgets and decks.

`program` extracts a page's code. `pool` runs programs in parallel: it starts `__main__`, which
preloads the libraries and forks a `worker` for each program.
"""
