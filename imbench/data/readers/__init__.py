"""One reader for each file format; `files` chooses among them."""
