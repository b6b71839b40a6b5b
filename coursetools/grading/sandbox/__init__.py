"""A confined process that runs one student's notebook. docs/sandbox.md describes the protocol.

The grader uses `host`, `limits`, `processes` and `canary`. The confined process runs `guest`,
`shell`, `figures`, `self_checks` and `confine`. `replies` and `serialization` define what it sends
back, with `coursetools.execution.outputs.CellResult`.

A confined process cannot read the files of coursetools, so no module that it runs may import
another module of coursetools lazily.
"""
