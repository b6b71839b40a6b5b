"""The store of students, submissions and marks. docs/gradebook.md describes its schema.

`records`, `reader`, `rows` and `selection` never write, so reports may import them. Every write
goes through `store.Gradebook`. `editing` is the write path for marks, and `field_state` is the
conflict rule.
"""
