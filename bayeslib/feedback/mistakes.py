"""The public import path of the catalog's mistakes, for an instructor's question bank."""

from .catalog.mistakes import *  # noqa: F403
