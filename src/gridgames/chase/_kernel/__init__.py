"""chase's kernel: a maximum matching over position pairs, on a graph that is never built."""
