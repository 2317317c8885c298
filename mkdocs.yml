site_name: docgen
site_description: An API reference generator for C, C++, CUDA, OpenCL and Python
docs_dir: site_src
use_directory_urls: false

validation:
  anchors: warn
  omitted_files: warn

markdown_extensions:
  - admonition
  - pymdownx.superfences
  - toc:
      permalink: true

plugins:
  - docgen:
      sources: [reference_impl]

nav:
  - index.md
