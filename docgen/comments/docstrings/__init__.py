"""Python's docstrings: Google's and NumPy's sections and reST's fields, around reST or Markdown.

Real docstrings mix these, so there is one reader and no guess at a style.
"""
