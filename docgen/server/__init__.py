"""The live server: it watches what a build has read, and builds again."""
