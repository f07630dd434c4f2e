from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t


cdef extern from "intrinsics.h" nogil:
    const uint64_t EACH_BYTE  # times a byte: that byte, eight times over

    const char* vector_unit()  # "avx2", "neon", or "" if this CPU has neither
    void prefer_huge_pages(void* address, size_t size)  # a hint, which the system may ignore
    void forbid_access(void* address, size_t size)  # in the checked build, until it is freed
    void prefetch(const uint8_t* address, int64_t offset)  # a hint too: any offset is safe

    # Words. Addresses need no alignment, and a zero word has 64 zeros at either end.
    uint64_t load_word(const uint8_t* address)
    void store_word(uint8_t* address, uint64_t word)
    void store_half(uint8_t* address, uint32_t half)
    int trailing_zeros(uint64_t word)
    int leading_zeros(uint64_t word)
    int count_ones(uint64_t word)

    # A block is LANES words, each in a lane of its own.
    enum: LANES
    ctypedef struct block:
        pass
    block load_block(const uint8_t* address)
    void store_block(uint8_t* address, block a)
    block repeat(uint64_t word)                # the word in every lane
    block both(block a, block b)               # a & b
    block either(block a, block b)             # a | b
    block differ(block a, block b)             # a ^ b
    block without(block a, block b)            # a & ~b
    block lane_plus(block a, block b)
    block lane_minus(block a, block b)
    block lane_up(block a, block counts)       # each lane << its own count, which is under 64
    block lane_down(block a, block counts)     # each lane >> its own count
    block lane_mirror(block a)                 # each lane's bits in reverse order
    block zero_lanes(block a)                  # all ones in each lane that is 0
    block rotate_up(block a)                   # each word to the next lane, the last to the first
    block rotate_down(block a)
    bint is_zero(block a)
    block bits_to_bytes(const uint8_t* bits)   # 0xFF or 0 for each of 8 * LANES bits
    uint32_t bytes_to_bits(block a, int bit)   # that bit of each byte

    # A block of text is a span: SPAN characters.
    enum: SPAN
    # SPAN / count characters, eight at least, from each of `count` rows that are `step` apart.
    block load_rows(const uint8_t* text, int64_t step, int count)
    block alphabet_of(uint8_t letter)            # '#', '.' and one of "BbPp", for `non_cells`
    block non_cells(block text, block alphabet)  # a zero byte exactly where there is a cell
