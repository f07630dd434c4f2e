"""Test data for both games: seeded draws, sampling by winner, suites and stress runs."""
