"""Editing suites, from Python and from the command line."""
