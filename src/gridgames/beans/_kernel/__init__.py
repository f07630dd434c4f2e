"""beans' kernel: Grundy values, row by row from the bottom."""
