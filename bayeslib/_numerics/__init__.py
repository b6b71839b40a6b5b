"""Numerical routines for accuracy and speed. None is needed to follow the book."""
