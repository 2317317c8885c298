site_name: docgen
site_description: An API reference generator for C, C++, CUDA, OpenCL and Python
docs_dir: site_src
use_directory_urls: false

extra_css: [manual.css]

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
      exclude: [reference_impl/tests/]
      optional_headers: [CL/*, benchmark/*, nanobind/*]
      private_members: true

nav:
  - Home: index.md
  - getting-started.md
  - Using docgen:
      - pages.md
      - navigating.md
      - native-code.md
      - python.md
      - kernels.md
      - comments.md
      - doxygen.md
      - your-site.md
      - publishing.md
      - checks.md
      - export.md
  - Look-up:
      - commands.md
      - settings.md
      - limits.md
      - benchmarks.md
  - Developing:
      - architecture.md
      - contributing.md
      - reference-kernels.md
  - The kernels' API: api/index.md
