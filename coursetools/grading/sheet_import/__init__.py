"""Import what was typed into ``grades.csv``, or a copy of it, into the gradebook.

`parsing` reads the cells. `bases` finds what each cell held when it was written, and `readings`
what it held when that file was last read. `read_only` rejects changes to the cells that cannot be
imported. `importer` turns each other difference into an edit.
"""
