"""Finds what C and C++ code offers to Python. It reads tokens, and takes their meaning from the native references."""
