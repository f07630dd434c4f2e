# The choice between the vector path and the portable one, made once, at import.

cdef str choose_path():
    if os.environ.get("GRIDGAMES_PORTABLE", "") not in ("", "0"):
        return "portable"
    return vector_unit().decode("ascii") or "portable"


VECTOR_PATH = choose_path()


cdef void* vector_twin(str module) except? NULL:
    """The function that a `*_vector` module exports, or NULL on the portable path."""
    if VECTOR_PATH == "portable":
        return NULL
    return PyCapsule_GetPointer(__import__(module, fromlist=["function"]).function, NULL)
