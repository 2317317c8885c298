"""The Python front end. It reads code and never imports or runs it.

`scan` turns one file into a summary that depends on that file alone, so summaries are cached.
`link` joins the summaries and decides what each name refers to.
"""
