"""Independent answers to test against. Nothing here imports gridgames."""
