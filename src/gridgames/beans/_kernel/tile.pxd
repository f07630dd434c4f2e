# Moves rows between packed grids and the slots in which the scan wants them.
#
# A stack is `length` blocks, which hold one row of each of its strips. A tile is some rows of all
# the stacks, bottom row first. For five strips of 100 columns in blocks of four lanes, a row of
# the tile holds these words, where b1 is the second word of strip b:
#
#     a0 b0 c0 d0   a1 b1 c1 d1      e0 e0 e0 e0   e1 e1 e1 e1
#
# A row of 512 columns that is split takes one stack:
#
#     a0 a2 a4 a6   a1 a3 a5 a7

from libc.stdint cimport int64_t, uint8_t, uint64_t, uintptr_t
from libc.string cimport memset

from gridgames._native.intrinsics cimport (
    LANES, block, both, differ, lane_down, lane_up, load_word, prefetch, repeat, store_word
)
from gridgames._native.meter cimport Meter, reserve
from gridgames.beans._kernel.row cimport Part, Planes
from gridgames.beans._kernel.slots cimport Shape
from gridgames.beans._kernel.strip cimport Group, Strip, slot_bytes


cdef enum:
    BLOCK_BYTES = 8 * LANES
    TILE_BYTES = 1 << 13  # of each plane: with the parts, a tile stays in the first cache
    CACHE_LINE = 64


# The cells of a strip's row that go into one slot.
cdef struct Piece:
    const Strip* strip
    int64_t source      # byte of the packed row
    int64_t target      # byte of the tile's row
    uint64_t cells

cdef struct Tile:
    bint split          # there is one strip, and all the lanes share its row
    int64_t slot        # bytes of a word that a row takes
    int64_t length      # blocks in a stack
    int64_t stacks
    int64_t rows        # that it has room for
    int64_t pitch       # bytes from one of them to the next
    uint8_t* dishes
    uint8_t* beans
    uint8_t* even       # the planes of its values, if any are kept
    uint8_t* small
    Part* parts         # one for each block of a row
    Piece* pieces
    Piece* pieces_end


cdef inline Part* part_of(const Tile* tile, const Piece* piece) noexcept nogil:
    return tile.parts + <uint64_t>piece.target // BLOCK_BYTES


cdef inline void fill_slot(block* plane, const Piece* piece, uint64_t bits) noexcept nogil:
    """Put `bits` in the piece's slot, which is empty."""
    cdef uint8_t* word = <uint8_t*>plane + (piece.target & (BLOCK_BYTES - 8))
    store_word(word, load_word(word) | bits << 8 * (piece.target & 7))


cdef inline Piece piece_of(
    const Strip* strip, int64_t source, int64_t target, int64_t cells
) noexcept nogil:
    return Piece(strip, source, target, ~<uint64_t>0 >> (64 - cells))


cdef inline void cut_short_rows(Tile* tile, const Strip* strips, int64_t count) noexcept nogil:
    """One piece per strip. Slots to spare have no cells, and what is in them affects no other."""
    cdef int64_t index, columns
    cdef Piece* piece
    cdef Shape* shape
    for index in range(tile.stacks):
        memset(&tile.parts[index].shape, 0, sizeof(Shape))
    for index in range(count):
        piece, columns = tile.pieces + index, strips[index].grid.columns
        piece[0] = piece_of(strips + index, 0, index * tile.slot, columns)
        shape = &part_of(tile, piece).shape
        fill_slot(&shape.cells, piece, piece.cells)
        fill_slot(&shape.last, piece, piece.cells ^ piece.cells >> 1)
        if tile.slot == 8:
            fill_slot(&shape.last_index, piece, columns - 1)
    tile.pieces_end += count


cdef inline void cut_long_rows(Tile* tile, const Strip* strips, int64_t count) noexcept nogil:
    """One piece per word. A split row's bytes are dealt out evenly, so that each word has some."""
    cdef const Strip* strip = strips
    cdef Piece* piece = tile.pieces
    cdef Shape* shape
    cdef int64_t index, lane, at, cells, first, source = 0, length = tile.length
    cdef int64_t least = 8, longer = 0  # bytes in a word, and how many words get one more
    if tile.split:
        least, longer = strip.grid.stride // (length * LANES), strip.grid.stride % (length * LANES)
    for index in range(tile.stacks * LANES):
        first, lane = index // LANES * length, index % LANES
        if not tile.split:  # lanes to spare repeat the last strip, so as not to prolong a survey
            strip, source = strips + min(index, count - 1), 0
        for at in range(first, first + length):
            cells = min(8 * (least + (longer > 0)), strip.grid.columns - 8 * source)
            piece[0] = piece_of(strip, source, at * BLOCK_BYTES + 8 * lane, cells)
            shape = &tile.parts[at].shape
            store_word(<uint8_t*>&shape.cells + 8 * lane, piece.cells)
            store_word(<uint8_t*>&shape.last + 8 * lane, <uint64_t>1 << (cells - 1))
            store_word(<uint8_t*>&shape.last_index + 8 * lane, cells - 1)
            piece, source, longer = piece + 1, source + (cells >> 3), longer - 1
    tile.pieces_end = piece


cdef inline int make_tile(
    Tile* tile, Meter* meter, void** scratch, const Group* group, int64_t height
) except -1 nogil:
    cdef const Strip* strips = group.strips
    cdef int count = group.count
    cdef int64_t size = slot_bytes(strips.grid.columns)
    tile.split = count == 1 and size > 8
    tile.slot = min(size, <int64_t>8) if count > LANES else 8  # whole lanes take fewer steps
    tile.length = (size + BLOCK_BYTES - 1) // BLOCK_BYTES if tile.split else (size + 7) // 8
    tile.stacks = (count * tile.slot + BLOCK_BYTES - 1) // BLOCK_BYTES
    cdef int64_t blocks = tile.stacks * tile.length
    tile.pitch = blocks * BLOCK_BYTES
    tile.rows = height if height * tile.pitch <= TILE_BYTES else 1 + TILE_BYTES // tile.pitch
    if tile.slot < 8:
        tile.rows = (tile.rows + 7) & -8  # whole words of the narrowest rows
    cdef int64_t plane = tile.rows * tile.pitch, kept_plane = plane if strips.kept else 0
    cdef int64_t parts = blocks * sizeof(Part), pieces = (count + blocks * LANES) * sizeof(Piece)
    scratch[0] = reserve(meter, scratch[0], BLOCK_BYTES + parts + 2 * (plane + kept_plane) + pieces)
    tile.parts = <Part*>(<uint8_t*>scratch[0] + (-<uintptr_t>scratch[0] & (BLOCK_BYTES - 1)))
    tile.dishes = <uint8_t*>tile.parts + parts
    tile.beans = tile.dishes + plane
    tile.even = tile.beans + plane
    tile.small = tile.even + kept_plane
    tile.pieces = tile.pieces_end = <Piece*>(tile.small + kept_plane)
    if size > 8:
        cut_long_rows(tile, strips, count)
    else:
        cut_short_rows(tile, strips, count)
    return 0


cdef inline void load_below(const Tile* tile) noexcept nogil:
    """Start from each strip's row below, or from no dishes."""
    cdef const Piece* piece = tile.pieces
    cdef Planes* below
    cdef uint64_t even, small
    cdef int64_t at
    for at in range(tile.stacks * tile.length):
        below = &tile.parts[at].below
        below.zero = below.one = below.two = repeat(0)
    while piece < tile.pieces_end and piece.strip.below:
        even = load_word(piece.strip.below + piece.source) & piece.cells
        small = load_word(piece.strip.below + piece.strip.grid.stride + piece.source) & piece.cells
        below = &part_of(tile, piece).below
        fill_slot(&below.zero, piece, even & small)
        fill_slot(&below.one, piece, small & ~even)
        fill_slot(&below.two, piece, even & ~small)
        piece += 1


cdef inline void load_lanes(
    const Tile* tile, int64_t offset, int64_t done, int64_t rows
) noexcept nogil:
    """Copy in the `rows` above the `done` that are solved, from `offset` bytes past each strip.
    Above a strip's top there are walls.
    """
    # Local copies stay in registers across the stores.
    cdef const Piece* piece = tile.pieces
    cdef const Piece* end = tile.pieces_end
    cdef uint8_t* dishes = tile.dishes
    cdef uint8_t* beans = tile.beans
    cdef const uint8_t* open
    cdef const uint8_t* marks
    cdef int64_t source, target, filled, stride, left, pitch = tile.pitch
    cdef uint64_t cells
    while piece < end:
        open, marks = piece.strip.grid.open, piece.strip.grid.marks
        stride, left = piece.strip.grid.stride, piece.strip.grid.rows - done
        source, target, cells = offset + left * stride + piece.source, piece.target, piece.cells
        filled = min(rows, left) * pitch
        while target < filled:
            source -= stride
            store_word(dishes + target, load_word(open + source) & cells)
            store_word(beans + target, load_word(marks + source))
            target += pitch
        while target < rows * pitch:
            store_word(dishes + target, 0)
            target += pitch
        piece += 1


cdef inline void transpose(block* plane, int64_t stacks, int64_t rows, int unit) noexcept nogil:
    """Turn words that hold one strip's rows, of `unit` bytes each, into rows of the tile.

    Each step swaps opposite corners of squares half as large as the last. With four strips a
    to d, whose rows are numbered up from the bottom:

        d3 d2 d1 d0        b1 b0 d1 d0        a0 b0 c0 d0
        c3 c2 c1 c0   ->   a1 a0 c1 c0   ->   a1 b1 c1 d1
        b3 b2 b1 b0        b3 b2 d3 d2        a2 b2 c2 d2
        a3 a2 a1 a0        a3 a2 c3 c2        a3 b3 c3 d3
    """
    cdef int64_t square, at, bits = 32, apart = 4 // unit * stacks
    cdef uint64_t low = 0xFFFFFFFFU
    cdef block change, mask, shift
    while bits >= 8 * unit:
        mask, shift, square = repeat(low), repeat(bits), 0
        while square < rows * stacks:
            for at in range(square, square + apart):
                change = both(differ(plane[at], lane_down(plane[at + apart], shift)), mask)
                plane[at] = differ(plane[at], change)
                plane[at + apart] = differ(plane[at + apart], lane_up(change, shift))
            square += 2 * apart
        bits, apart = bits >> 1, apart >> 1
        low ^= low << bits


cdef inline uint64_t packed_rows(const uint8_t* plane, int64_t at, int64_t stride) noexcept nogil:
    """The rows that fit a word, from byte `at` on. Those before the plane are zero, and a row of
    three bytes is given four.
    """
    cdef uint64_t word = load_word(plane + at) if at >= 0 else load_word(plane) << (-8 * at)
    return word & 0xFFFFFF | (word >> 24 & 0xFFFFFF) << 32 if stride == 3 else word


cdef inline void load_slots(
    const Tile* tile, int64_t offset, int64_t done, int64_t rows
) noexcept nogil:
    """`load_lanes` for rows that share words. A store for each would take as long as the scan."""
    cdef const Strip* strips = tile.pieces.strip
    cdef uint8_t* dishes = tile.dishes
    cdef uint8_t* beans = tile.beans
    cdef const uint8_t* open
    cdef const uint8_t* marks
    cdef int64_t index, target, source, last, stride = strips.grid.stride, pitch = tile.pitch
    cdef int64_t unit_log = (stride > 1) + (stride > 2), in_word = 8 >> unit_log  # rows
    cdef int64_t place, slot = tile.slot
    rows = (rows + in_word - 1) & -in_word
    memset(dishes, 0, rows * pitch)
    for index in range(tile.pieces_end - tile.pieces):
        open, marks = strips[index].grid.open + offset, strips[index].grid.marks + offset
        place = index * slot  # the later it comes in its word, the lower the row that it starts in
        target = (place & -8) + (in_word - 1 - ((place & 7) >> unit_log)) * pitch
        source = (strips[index].grid.rows - done) * stride
        last = max(source - rows * stride, <int64_t>0)
        while source > last:
            source -= in_word * stride
            store_word(dishes + target, packed_rows(open, source, stride))
            store_word(beans + target, packed_rows(marks, source, stride))
            target += in_word * pitch
    transpose(<block*>dishes, tile.stacks, rows, 1 << unit_log)
    transpose(<block*>beans, tile.stacks, rows, 1 << unit_log)


cdef inline void prefetch_row(const Strip* strip, int64_t row) noexcept nogil:
    """`load_lanes` goes up the grid and across its rows, which no CPU foresees."""
    cdef int64_t at = row * strip.grid.stride, end = at + strip.grid.stride
    while at < end:
        prefetch(strip.grid.open, at)
        prefetch(strip.grid.marks, at)
        at += CACHE_LINE


cdef inline void store_cells(uint8_t* address, uint64_t word, uint64_t cells) noexcept nogil:
    """Write only the bytes that have any of `cells`."""
    word &= cells
    if cells >> 56:
        store_word(address, word)
        return
    while cells:
        address[0] = <uint8_t>word
        address, word, cells = address + 1, word >> 8, cells >> 8


cdef inline void store_values(
    const Tile* tile, int64_t offset, int64_t done, int64_t rows
) noexcept nogil:
    """Copy out those of the tile's values that are kept, to `offset` bytes past each strip's."""
    cdef const Piece* piece = tile.pieces
    cdef const uint8_t* even = tile.even
    cdef const uint8_t* small = tile.small
    cdef uint8_t* values
    cdef uint8_t* out
    cdef int64_t row, left, stride, target, pitch = tile.pitch
    cdef uint64_t cells
    while piece < tile.pieces_end:
        stride, left = piece.strip.grid.stride, piece.strip.grid.rows - done
        values = piece.strip.values + offset + piece.source
        target, cells = piece.target, piece.cells
        for row in range(max(left - piece.strip.kept, <int64_t>0), min(left, rows)):
            out = values + (left - 1 - row) * 2 * stride
            store_cells(out, load_word(even + row * pitch + target), cells)
            store_cells(out + stride, load_word(small + row * pitch + target), cells)
        piece += 1
