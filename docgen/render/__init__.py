"""URLs, view models and Jinja. The only package that makes URLs; it knows no front end and no MkDocs."""
