"""One round of differential fuzzing for each part of the product."""
