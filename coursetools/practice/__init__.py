"""Practice questions and answer boxes that are marked in the browser, from precomputed ranges."""
