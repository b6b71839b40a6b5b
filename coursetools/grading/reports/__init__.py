"""The sheet, the pages and the uploads, as views of the gradebook.

Reports only read: they take `Row`s or a `GradebookReader`, and never import `gradebook.store`.
"""
