site_name: grid
# Markdown files in this folder become pages beside the reference.
docs_dir: docs
theme:
  name: material

plugins:
  - docgen:
      # The files and folders to document.
      sources: [include, python, src, README.md]
      # What to leave out, written as in a .gitignore.
      # exclude: [tests/]
      # Folders of headers, beside those that docgen finds itself.
      # include_paths: [build/generated]
      # Macros, as after a compiler's -D.
      # defines: [NDEBUG]
      # The flags that each file is really compiled with.
      # compile_database: build/compile_commands.json
      # The Markdown file that opens the reference.
      main_page: README.md
      # Whether private members are shown.
      # private_members: true
