"""The question bank, with a ``chapter_NN.py`` for each chapter. See docs/practice.md."""
