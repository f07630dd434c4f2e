"""A batch as jobs, and the threads that run them."""
