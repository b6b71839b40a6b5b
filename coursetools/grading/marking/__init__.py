"""The ``mark`` command: a local web page for marking one question at a time across the class."""
