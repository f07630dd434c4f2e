"""The one reader of the file format, for both games."""
