site_name: imbench
site_description: A benchmark and model picker for imbalanced classification
site_dir: build/manual
# The pages then open straight from the disk too.
use_directory_urls: false
strict: true
validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn
exclude_docs: /hooks/
hooks: [docs/hooks/reference.py]

theme:
  name: material
  # Web fonts would need a network.
  font: false
  features: [content.code.copy, navigation.sections, navigation.footer, search.highlight]
  palette:
    - { media: "(prefers-color-scheme: light)", scheme: default, primary: white }
    - { media: "(prefers-color-scheme: dark)", scheme: slate, primary: black }

markdown_extensions:
  - admonition
  - pymdownx.highlight
  - pymdownx.superfences
  - toc: { permalink: true, toc_depth: 3 }

plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [., plugins]
          options:
            docstring_style: numpy
            # A docstring need not give a type for each of its entries.
            docstring_options: { warnings: false }
            docstring_section_style: list
            extensions: [docs/hooks/shared_entries.py]
            filters: ["!^_"]
            heading_level: 3
            members_order: source
            merge_init_into_class: true
            separate_signature: true
            show_bases: false
            show_root_heading: true
            show_source: false

nav:
  - Start: index.md
  - Tutorials:
      - A credit model under costs: tutorials/credit-model.md
      - A new method and its paper: tutorials/new-method.md
      - Hosting a leaderboard: tutorials/hosting.md
  - Guides to models:
      - your-data.md
      - fit.md
      - models.md
      - scorecards.md
  - Guides to benchmarks:
      - suites.md
      - datasets.md
      - plugins.md
      - paper.md
      - leaderboard.md
      - site.md
      - running.md
  - How it works:
      - protocol.md
      - statistics.md
      - methods.md
      - boosting.md
      - rivals.md
      - baselines.md
      - trees.md
      - linear-models.md
      - iec.md
  - Results:
      - published.md
      - replication.md
      - performance.md
  - Reference:
      - reference/commands.md
      - reference/api.md
      - reference/estimators.md
      - reference/suites.md
      - reference/methods.md
      - reference/samplers.md
      - reference/metrics.md
      - reference/datasets.md
      - formats.md
      - new-rows.md
      - stored-formats.md
  - Contributing:
      - architecture.md
