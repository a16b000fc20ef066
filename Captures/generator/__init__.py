"""Builds the sample app and its captures. `story` says what happens; the rest says how it looks."""
