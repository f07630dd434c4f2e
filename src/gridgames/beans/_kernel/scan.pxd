# Solves strips side by side, from the bottom row up. Compiled twice: for words and for vectors.

from cpython.pycapsule cimport PyCapsule_New
from libc.stdint cimport int64_t, uint8_t, uint64_t

from gridgames._native.intrinsics cimport (
    EACH_BYTE, LANES, bits_to_bytes, block, both, differ, either, lane_down, lane_plus, repeat,
    store_block, without
)
from gridgames._native.meter cimport Meter, count_work
from gridgames._native.packed cimport Grid, low_bits
from gridgames.beans._kernel.row cimport Part, Sum, Survey, commit_row, finish_row, survey_row
from gridgames.beans._kernel.slots cimport Layout, all_ones
from gridgames.beans._kernel.strip cimport BUSY_BLOCKS, Group, Scan, Strip, values_size
from gridgames.beans._kernel.tile cimport (
    BLOCK_BYTES, Tile, load_below, load_lanes, load_slots, make_tile, prefetch_row, store_values
)


cdef enum:
    STEPS_PER_BLOCK = 4  # for the meter: a block takes some 16 ns


cdef inline void scan_tile(
    const Tile* tile, Sum* sums, int64_t done, int64_t rows, bint keep,
    bint shared, bint split, int64_t stacks, int64_t length,
) noexcept nogil:
    """Each call gives the last four as constants where it can, and is compiled for them."""
    cdef Layout layout
    cdef Survey[BUSY_BLOCKS] surveys
    cdef Part* parts = tile.parts
    cdef const Strip* strip = tile.pieces.strip
    cdef const block* dishes
    cdef const block* beans
    cdef block* even
    cdef block* small
    cdef int64_t row, stack, at
    cdef int64_t slot_bits = 8 * tile.slot if shared else 64
    cdef uint64_t first = ~<uint64_t>0 // low_bits(slot_bits)
    layout.shared, layout.length, layout.split = shared, length, split
    layout.first, layout.spare = repeat(first), repeat(first << (slot_bits - 1))
    layout.spare_index = repeat(slot_bits - 1)
    for row in range(rows):
        dishes = <block*>(tile.dishes + row * tile.pitch)
        beans = <block*>(tile.beans + row * tile.pitch)
        if split:
            prefetch_row(strip, strip.grid.rows - 1 - done - rows - row)
        # Short steps, each over all the stacks, let the CPU overlap the stacks.
        for stack in range(stacks):
            at = stack * length
            surveys[stack] = survey_row(&layout, parts + at, dishes + at)
        for stack in range(stacks):
            at = stack * length
            commit_row(&layout, parts + at, dishes + at, surveys[stack])
        for stack in range(stacks):
            at = stack * length
            finish_row(&layout, parts + at, dishes + at, beans + at, surveys + stack, sums + stack)
        if keep:
            even = <block*>(tile.even + row * tile.pitch)
            small = <block*>(tile.small + row * tile.pitch)
            for at in range(stacks * length):
                even[at] = either(parts[at].below.zero, parts[at].below.two)
                small[at] = either(parts[at].below.zero, parts[at].below.one)


cdef inline block parities(block bits, int64_t slot) noexcept nogil:
    """The parity of each slot, in its first byte. Each step folds one half onto the other."""
    cdef int64_t distance = 4 * slot
    while distance:
        bits = differ(bits, lane_down(bits, repeat(distance)))
        distance >>= 1
    return both(bits, repeat(EACH_BYTE))


cdef inline void store_sums(
    const Tile* tile, const Sum* sums, const Group* group, int64_t offset
) noexcept nogil:
    cdef uint8_t[BUSY_BLOCKS * BLOCK_BYTES] slots
    cdef const Strip* strips = group.strips
    cdef int64_t index, slot = tile.slot
    cdef block low, high
    for index in range(tile.stacks):
        low, high = parities(sums[index].low, slot), parities(sums[index].high, slot)
        store_block(slots + index * BLOCK_BYTES, either(low, lane_plus(high, high)))
    if tile.split:
        for index in range(1, LANES):
            slots[0] ^= slots[8 * index]
    for index in range(group.count):
        strips[index].nim_sum[offset] = slots[index * slot]


cdef inline int solve_round(
    Meter* meter, const Tile* tile, const Group* group, int64_t skipped, int64_t height,
    int64_t unkept,
) except -1 nogil:
    """Solve the grids that come `skipped` after the strips. No values are wanted of the lowest
    `unkept` rows.
    """
    cdef Sum[BUSY_BLOCKS] sums
    cdef const Strip* first = group.strips
    cdef int64_t index, rows, done = 0, offset = skipped * first.grid.rows * first.grid.stride
    cdef bint keep
    for index in range(tile.stacks):
        sums[index].low = sums[index].high = repeat(0)
    load_below(tile)
    while done < height:
        rows = min(tile.rows, height - done)
        keep = first.kept > 0 and done + rows > unkept
        if tile.slot < 8:
            load_slots(tile, offset, done, rows)
        else:
            load_lanes(tile, offset, done, rows)
        if tile.slot < 8:
            scan_tile(tile, sums, done, rows, keep, True, False, tile.stacks, 1)
        elif tile.split:
            scan_tile(tile, sums, done, rows, keep, False, True, 1, tile.length)
        elif tile.length > 1:
            scan_tile(tile, sums, done, rows, keep, False, False, tile.stacks, tile.length)
        elif tile.stacks > 1:
            scan_tile(tile, sums, done, rows, keep, False, False, tile.stacks, 1)
        else:
            scan_tile(tile, sums, done, rows, keep, False, False, 1, 1)
        if keep:
            store_values(tile, skipped * values_size(first.grid), done, rows)
        done += rows
        count_work(meter, rows * tile.stacks * tile.length * STEPS_PER_BLOCK)
    store_sums(tile, sums, group, skipped)
    return 0


cdef inline int solve_group(Meter* meter, void** scratch, const Group* group) except -1 nogil:
    cdef Tile tile
    cdef const Strip* strips = group.strips
    cdef int64_t index, height = 0, unkept = strips.grid.rows
    for index in range(group.count):
        height = max(height, strips[index].grid.rows)
        unkept = min(unkept, strips[index].grid.rows - strips[index].kept)
    make_tile(&tile, meter, scratch, group, height)
    for index in range(group.rounds):
        solve_round(meter, &tile, group, index * group.count, height, unkept)
    return 0


cdef inline int unpack_values(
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
            walls = without(all_ones(), bits_to_bytes(dishes + at))
            store_block(out + 8 * at, either(either(low, high), walls))
            at += LANES
        dishes, values, out = dishes + stride, values + 2 * stride, out + columns
        count_work(meter, 1 + stride // 8)
    return 0


cdef inline object export_scan(Scan* scan):
    scan.block_bytes, scan.solve, scan.unpack = BLOCK_BYTES, solve_group, unpack_values
    return PyCapsule_New(scan, NULL, NULL)
