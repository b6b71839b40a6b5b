"""Base classes, input validation and formatting, shared by the models and distributions."""
