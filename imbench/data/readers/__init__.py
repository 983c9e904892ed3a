"""One reader per file format; `files.read_file` chooses among them."""
