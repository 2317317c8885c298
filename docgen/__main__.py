"""`python -m docgen`."""

from docgen.cli.app import main

main()
