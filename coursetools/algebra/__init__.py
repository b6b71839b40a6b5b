"""Checks printed algebra by parsing its TeX and comparing both sides at random points.

A formula passes through these modules:

    extraction -> tokenizer -> chains -> parser -> evaluator -> relations -> page_checker

The evaluator delegates to ``variables``, ``calculus`` and ``inference``. They evaluate their
subexpressions through ``Scope.evaluate_tree``, so they do not import it. The course supplies the
models and the named distributions, in ``practice/``. See docs/algebra.md.
"""
