"""Everything in this module is for other Cython modules."""
