# Fills the scan's slots from a batch, by holding grids back until there are enough of a like size.

from libc.stdint cimport int64_t, uint8_t, uint64_t

from gridgames._native.intrinsics cimport trailing_zeros
from gridgames._native.meter cimport Meter, release, reserve, zeroed
from gridgames._native.packed cimport Grid, row_bytes
from gridgames.beans._kernel.bands cimport is_tall, solve_alone
from gridgames.beans._kernel.scanner cimport (
    WIDEST_SHARING, Scanner, most_strips, solve_rounds, solve_together
)
from gridgames.beans._kernel.strip cimport (
    BUSY_BLOCKS, MOST_STRIPS, Strip, set_strip, slot_bytes, values_size
)


cdef enum:
    NARROW_WIDTHS = 6  # up to 7, 8, 15, 16, 24 and 31 columns: each has its own slot and stride
    WIDTHS = NARROW_WIDTHS + WIDEST_SHARING // 64
    # Strips that are solved together all take as long as the tallest. With more classes than
    # this, `waiting` would not fit a word.
    HEIGHTS = 4


cdef struct Queue:
    Strip* strips
    int count
    int room

cdef struct Queues:
    Queue* table        # WIDTHS * HEIGHTS of them, made at first use
    uint64_t waiting    # a bit for each that holds grids


cdef inline int64_t queue_index(int64_t rows, int64_t columns) noexcept nogil:
    cdef int64_t slot = slot_bytes(columns), narrow = (slot >> 1) + row_bytes(columns) - 1
    # Finer for short grids, which come in numbers that fill several queues.
    cdef int height = (rows > 16) + (rows > 64) + (rows > 512)
    return HEIGHTS * (narrow if slot < 8 else NARROW_WIDTHS - 1 + (slot >> 3)) + height


cdef inline bint prefers_bands(const Scanner* scanner, const Queue* queue) noexcept nogil:
    """Whether the grids have a tall one, and would keep at most a block's worth of slots busy."""
    cdef const Grid* tallest = &queue.strips.grid
    cdef int64_t index, total = 0
    for index in range(queue.count):
        total += queue.strips[index].grid.rows
        if queue.strips[index].grid.rows > tallest.rows:
            tallest = &queue.strips[index].grid
    return is_tall(scanner, tallest) and total * BUSY_BLOCKS <= tallest.rows * queue.room


cdef inline int solve_queue(Scanner* scanner, Queues* queues, int64_t index) except -1 nogil:
    cdef Queue* queue = queues.table + index
    cdef int strip
    queues.waiting &= ~(<uint64_t>1 << index)
    if prefers_bands(scanner, queue):
        for strip in range(queue.count):
            solve_alone(scanner, queue.strips + strip)
        return 0
    return solve_together(scanner, queue.strips, queue.count)


cdef inline int solve_queues(Scanner* scanner, Queues* queues) except -1 nogil:
    while queues.waiting:
        solve_queue(scanner, queues, trailing_zeros(queues.waiting))
    return 0


cdef inline int open_queue(
    Scanner* scanner, Queues* queues, int64_t index, int64_t columns
) except -1 nogil:
    if not queues.table:
        queues.table = <Queue*>zeroed(scanner.meter, WIDTHS * HEIGHTS * sizeof(Queue))
    cdef Queue* queue = queues.table + index
    queue.count, queue.room = 0, most_strips(scanner, columns)
    queue.strips = <Strip*>reserve(scanner.meter, queue.strips, queue.room * sizeof(Strip))
    queues.waiting |= <uint64_t>1 << index
    return 0


cdef inline void set_later_strip(
    Strip* strip, Grid grid, int64_t later, uint8_t* nim_sums, uint8_t* values
) noexcept nogil:
    """`set_strip` for the grid of the same size that is packed `later` places after this one."""
    grid.open += later * grid.rows * grid.stride
    grid.marks += later * grid.rows * grid.stride
    set_strip(strip, grid, nim_sums + later, values + later * values_size(grid) if values else NULL)


cdef inline int enqueue(
    Scanner* scanner, Queues* queues, Grid grid, int64_t later, uint8_t* nim_sums, uint8_t* values
) except -1 nogil:
    cdef int64_t index = queue_index(grid.rows, grid.columns)
    if not queues.waiting >> index & 1:
        open_queue(scanner, queues, index, grid.columns)
    cdef Queue* queue = queues.table + index
    set_later_strip(queue.strips + queue.count, grid, later, nim_sums, values)
    queue.count += 1
    return solve_queue(scanner, queues, index) if queue.count == queue.room else 0


cdef inline int submit(
    Scanner* scanner, Queues* queues, Grid grid, int64_t count, uint8_t* nim_sums, uint8_t* values
) except -1 nogil:
    """Have `count` grids solved by the end of the next `solve_queues`. They have one size, of up
    to WIDEST_SHARING columns, and are packed one after another from `grid` on.
    """
    cdef Strip[MOST_STRIPS] strips
    cdef int64_t index, solved = 0
    cdef int room = most_strips(scanner, grid.columns)
    if count >= room:
        for index in range(room):
            set_later_strip(strips + index, grid, index, nim_sums, values)
        solve_rounds(scanner, strips, room, count // room)
        solved = count - count % room
    for index in range(solved, count):
        enqueue(scanner, queues, grid, index, nim_sums, values)
    return 0


cdef inline void release_queues(Meter* meter, Queues* queues) noexcept nogil:
    cdef int index
    if queues.table:
        for index in range(WIDTHS * HEIGHTS):
            release(meter, queues.table[index].strips)
        release(meter, queues.table)
