"""This course's worked solutions and mistakes, and the keys that are built from them.

The rest of `bayeslib.feedback` judges an answer against any key, and does not import this package.
"""
