"""The index as data for other programs."""
