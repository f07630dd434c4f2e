"""Grids in and out, for both games: the reader, the writer, arrays, masks and `Grids`."""
