"""Fingerprints of raw rows: all that a comparison gets to see of the data."""
