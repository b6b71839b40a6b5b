"""Runs notebook cells in IPython, without a Jupyter kernel, and records their outputs.

`shell` is the runner. It passes each cell's output to a collector from `collectors`. `process`
runs a whole notebook in a new process. `outputs` is the reduced form that a gradebook stores.
"""
