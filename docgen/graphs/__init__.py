"""Graphs: what to show, pruning, layout and SVG. Alone knows networkx and Graphviz, and makes no URL."""
