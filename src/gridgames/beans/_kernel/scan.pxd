# Solves strips side by side, from the bottom row up. Compiled twice: for words and for vectors.
#
# A stack is `layout.length` blocks, which hold one row of each of its strips. Rows are copied
# from the packed grids into that form a tile at a time, and their values copied back if wanted.

from cpython.pycapsule cimport PyCapsule_New
from libc.stdint cimport int64_t, uint8_t, uint64_t, uintptr_t
from libc.string cimport memcpy, memset

from gridgames._native.intrinsics cimport (
    EACH_BYTE, LANES, bits_to_bytes, block, both, differ, either, lane_down, lane_plus, load_word,
    prefetch, repeat, store_block, store_word, without
)
from gridgames._native.meter cimport Meter, count_work, reserve
from gridgames._native.packed cimport Grid, low_bits
from gridgames.beans._kernel.row cimport Part, Sum, Survey, commit_row, finish_row, survey_row
from gridgames.beans._kernel.slots cimport Layout
from gridgames.beans._kernel.strip cimport BUSY_BLOCKS, LEFT, RIGHT, Scan, Strip, slot_bytes


cdef enum:
    BLOCK_BYTES = 8 * LANES
    TILE_BYTES = 1 << 13  # of each plane: with the parts, a tile stays in the first cache


# The cells of a strip's row that go into one slot.
cdef struct Piece:
    const Strip* strip
    int64_t source      # byte of the packed row
    int64_t target      # byte of the tile's row
    uint64_t cells

cdef struct Work:
    int64_t slot        # bytes of a word that a row takes
    int64_t length      # blocks in a stack
    int64_t stacks
    bint split
    Part* parts
    Piece* pieces
    Piece* pieces_end
    uint8_t* dishes     # the tile, with its bottom row first
    uint8_t* beans
    int64_t pitch       # bytes from one of its rows to the next
    int64_t tile_rows
    Sum[BUSY_BLOCKS] sums


cdef inline int allot(Meter* meter, void** buffer, Work* work, int64_t rows) except -1 nogil:
    cdef int64_t blocks = work.stacks * work.length
    work.pitch = (blocks + 1) * BLOCK_BYTES  # a slot is written as a whole word, which may overrun
    work.tile_rows = rows if rows * work.pitch <= TILE_BYTES else 1 + TILE_BYTES // work.pitch
    cdef int64_t tile = work.tile_rows * work.pitch, parts = blocks * sizeof(Part)
    cdef int64_t pieces = blocks * BLOCK_BYTES * sizeof(Piece) // work.slot
    buffer[0] = reserve(meter, buffer[0], BLOCK_BYTES + parts + 2 * tile + pieces)
    cdef uint8_t* aligned = <uint8_t*>buffer[0] + (-<uintptr_t>buffer[0] & (BLOCK_BYTES - 1))
    work.parts = <Part*>aligned
    work.dishes, work.beans = aligned + parts, aligned + parts + tile
    work.pieces = work.pieces_end = <Piece*>(work.beans + tile)
    return 0


cdef inline void add_piece(
    Work* work, const Strip* strip, int64_t source, int64_t target, int64_t count
) noexcept nogil:
    cdef Piece* piece = work.pieces_end
    work.pieces_end += 1
    piece.strip, piece.source, piece.target, piece.cells = strip, source, target, low_bits(count)
    store_word(work.dishes + target, piece.cells)
    store_word(work.beans + target, count - 1)


cdef inline void cut_rows(Work* work, const Strip* strips, int count) noexcept nogil:
    """List the pieces, and give the parts their shapes and no dishes below."""
    cdef int64_t index, at, left, source = 0, size
    cdef int64_t words = work.length * (LANES if work.split else 1)
    cdef int64_t target, cells, least = 0, longer = 0
    cdef const Strip* strip = strips
    if work.length == 1 and not work.split:
        memset(work.dishes + (work.stacks - 1) * BLOCK_BYTES, 0, BLOCK_BYTES)
        for index in range(count):
            add_piece(work, strips + index, 0, index * work.slot, strips[index].grid.columns)
    else:
        # Lanes to spare repeat the last strip: empty ones would hold up the surveys.
        for index in range(work.stacks * LANES):
            if index == 0 or not work.split:
                strip, source, left = strips + min(index, <int64_t>count - 1), 0, words
                least, longer = strip.grid.stride // words, strip.grid.stride % words
            target = index // LANES * work.length * BLOCK_BYTES + index % LANES * 8
            # Bytes are dealt out evenly, so that no word is left with a single cell.
            for at in range(work.length):
                size = least + (left <= longer)
                cells = min(8 * size, strip.grid.columns - 8 * source)
                add_piece(work, strip, source, target + at * BLOCK_BYTES, cells)
                source, left = source + size, left - 1
    cdef Part* part
    for at in range(work.stacks * work.length):
        part = work.parts + at
        part.shape.cells = (<block*>work.dishes)[at]
        part.shape.last_index = (<block*>work.beans)[at]
        part.shape.last = without(part.shape.cells, lane_down(part.shape.cells, repeat(1)))
        part.zero = part.one = part.two = repeat(0)


cdef inline void load_below(const Work* work) noexcept nogil:
    cdef const Piece* piece = work.pieces
    cdef const uint8_t* below
    cdef int64_t at
    cdef block even, small
    while piece < work.pieces_end:
        below = piece.strip.below
        store_word(work.dishes + piece.target, load_word(below + piece.source))
        store_word(
            work.beans + piece.target, load_word(below + piece.strip.grid.stride + piece.source)
        )
        piece += 1
    for at in range(work.stacks * work.length):
        even = both((<block*>work.dishes)[at], work.parts[at].shape.cells)
        small = both((<block*>work.beans)[at], work.parts[at].shape.cells)
        work.parts[at].zero = both(even, small)
        work.parts[at].one, work.parts[at].two = without(small, even), without(even, small)


cdef inline void load_tile(const Work* work, int64_t done, int64_t rows) noexcept nogil:
    """Copy in the `rows` above the `done` that are solved. Above a strip's top there are walls."""
    cdef const Piece* piece = work.pieces
    cdef const Piece* end = work.pieces_end
    cdef uint8_t* dishes = work.dishes
    cdef uint8_t* beans = work.beans
    cdef int64_t source, target, filled, pitch = work.pitch
    cdef uint64_t cells
    cdef Grid grid
    while piece < end:
        grid, target, cells = piece.strip.grid, piece.target, piece.cells
        source = (grid.rows - done) * grid.stride + piece.source
        filled = min(rows, grid.rows - done) * pitch
        while target < filled:
            source -= grid.stride
            store_word(dishes + target, load_word(grid.open + source) & cells)
            store_word(beans + target, load_word(grid.marks + source))
            target += pitch
        while target < rows * pitch:
            store_word(dishes + target, 0)
            target += pitch
        piece += 1


cdef inline void store_bytes(uint8_t* address, uint64_t word, uint64_t cells) noexcept nogil:
    """Write only the bytes of `word` that have any of `cells`."""
    while cells:
        address[0] = <uint8_t>word
        address, word, cells = address + 1, word >> 8, cells >> 8


cdef inline void store_tile(const Work* work, int64_t done, int64_t rows) noexcept nogil:
    """Copy out the values that are to be kept, which have taken the place of the tile's rows."""
    cdef const Piece* piece = work.pieces
    cdef const Strip* strip
    cdef uint8_t* values
    cdef int64_t row, at, height
    while piece < work.pieces_end:
        strip = piece.strip
        height = strip.grid.rows - done
        for row in range(max(height - strip.kept, <int64_t>0), min(height, rows)):
            values = strip.values + (height - 1 - row) * 2 * strip.grid.stride + piece.source
            at = row * work.pitch + piece.target
            store_bytes(values, load_word(work.dishes + at) & piece.cells, piece.cells)
            store_bytes(
                values + strip.grid.stride, load_word(work.beans + at) & piece.cells, piece.cells
            )
        piece += 1


cdef inline void scan_tile(
    Work* work, int64_t rows, bint keep, bint shared, int64_t length, bint split
) noexcept nogil:
    cdef Layout layout
    cdef Survey[BUSY_BLOCKS] surveys
    cdef Part* parts = work.parts
    cdef block* dishes
    cdef block* beans
    cdef int64_t row, stack, at, stacks = work.stacks
    cdef uint64_t first = 1
    if shared:
        first = ~<uint64_t>0 // low_bits(8 * work.slot)
    layout.shared, layout.length, layout.split = shared, length, split
    layout.first, layout.spare = repeat(first), repeat(first << (8 * work.slot - 1))
    layout.spare_index = repeat(8 * work.slot - 1)
    for row in range(rows):
        dishes = <block*>(work.dishes + row * work.pitch)
        beans = <block*>(work.beans + row * work.pitch)
        # Short steps, each over all the stacks, let the CPU overlap the stacks.
        for stack in range(stacks):
            at = stack * length
            surveys[stack] = survey_row(&layout, parts + at, dishes + at)
        for stack in range(stacks):
            at = stack * length
            commit_row(&layout, parts + at, dishes + at, surveys + stack, RIGHT)
            commit_row(&layout, parts + at, dishes + at, surveys + stack, LEFT)
        for stack in range(stacks):
            at = stack * length
            finish_row(&layout, parts + at, dishes + at, beans + at, work.sums + stack)
        if keep:
            for at in range(stacks * length):
                dishes[at] = either(parts[at].zero, parts[at].two)
                beans[at] = either(parts[at].zero, parts[at].one)


cdef inline block parities(block bits, int64_t slot) noexcept nogil:
    """The parity of each slot, in its first byte."""
    cdef int64_t distance = 4 * slot
    while distance:
        bits = differ(bits, lane_down(bits, repeat(distance)))
        distance >>= 1
    return both(bits, repeat(EACH_BYTE))


cdef inline void store_sums(const Work* work, const Strip* strips, int count) noexcept nogil:
    cdef uint8_t[BUSY_BLOCKS * BLOCK_BYTES] sums
    cdef int64_t index, slot = work.slot
    cdef block high
    for index in range(work.stacks):
        high = parities(work.sums[index].high, slot)
        store_block(
            sums + index * BLOCK_BYTES,
            either(parities(work.sums[index].low, slot), lane_plus(high, high))
        )
    if work.split:
        for index in range(1, LANES):
            sums[0] ^= sums[8 * index]
    for index in range(count):
        strips[index].nim_sum[0] = sums[index * slot]


cdef inline int solve_strips(
    Meter* meter, void** buffer, const Strip* strips, int count, bint split
) except -1 nogil:
    cdef Work work
    cdef int64_t index, rows, done = 0, height = 0, unkept = strips.grid.rows
    cdef int64_t size = slot_bytes(strips.grid.columns)
    cdef bint keep
    for index in range(count):
        height = max(height, strips[index].grid.rows)
        unkept = min(unkept, strips[index].grid.rows - strips[index].kept)
    work.split = split
    work.slot = min(size, <int64_t>8) if count > LANES else 8
    work.length = (size + BLOCK_BYTES - 1) // BLOCK_BYTES if split else (size + 7) // 8
    work.stacks = (count * work.slot + BLOCK_BYTES - 1) // BLOCK_BYTES
    allot(meter, buffer, &work, height)
    cut_rows(&work, strips, count)
    if strips.below:
        load_below(&work)
    for index in range(work.stacks):
        work.sums[index].low = work.sums[index].high = repeat(0)
    while done < height:
        rows = min(work.tile_rows, height - done)
        keep = strips.kept > 0 and done + rows > unkept
        load_tile(&work, done, rows)
        if work.slot < 8:
            scan_tile(&work, rows, keep, True, 1, False)
        elif split:
            scan_tile(&work, rows, keep, False, work.length, True)
        elif work.length == 1:
            scan_tile(&work, rows, keep, False, 1, False)
        else:
            scan_tile(&work, rows, keep, False, work.length, False)
        if keep:
            store_tile(&work, done, rows)
        done += rows
        count_work(meter, rows * 4 * work.stacks * work.length)
    store_sums(&work, strips, count)
    return 0


cdef inline int spell_values(
    Meter* meter, const Grid* grid, const uint8_t* values, uint8_t* out
) except -1 nogil:
    cdef int64_t _, at, stride = grid.stride, columns = grid.columns
    cdef const uint8_t* dishes = grid.open
    cdef block low, high, walls
    for _ in range(grid.rows):
        at = 0
        while at < stride:
            low = without(repeat(EACH_BYTE), bits_to_bytes(values + at))
            high = without(repeat(2 * EACH_BYTE), bits_to_bytes(values + stride + at))
            walls = without(repeat(~<uint64_t>0), bits_to_bytes(dishes + at))
            store_block(out + 8 * at, either(either(low, high), walls))
            at += LANES
        dishes, values, out = dishes + stride, values + 2 * stride, out + columns
        count_work(meter, 1 + stride // 8)
    return 0


cdef inline object export_scan(Scan* scan):
    scan.block_bytes, scan.solve, scan.spell = BLOCK_BYTES, solve_strips, spell_values
    return PyCapsule_New(scan, NULL, NULL)
