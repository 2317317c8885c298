"""View models: Python decides order, visibility and links, and the templates only loop and branch."""
