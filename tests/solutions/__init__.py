"""Contestants' programs. Each is right unless its argument names a mistake to make."""
