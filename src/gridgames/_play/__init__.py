"""Moves, games in progress and pictures, for both games."""
