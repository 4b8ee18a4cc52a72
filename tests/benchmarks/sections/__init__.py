"""One module a section. Each has `tables(bench)`, which yields its tables as they are ready."""
