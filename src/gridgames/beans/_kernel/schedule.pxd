# Keeps the scan's slots full: with many grids of like width, or with bands of one tall grid.

from cpython.pycapsule cimport PyCapsule_GetPointer
from libc.stdint cimport int64_t, uint8_t
from libc.string cimport memcmp, memset

from gridgames._native.meter cimport Meter, release, reserve
from gridgames._native.packed cimport SLACK, Grid
from gridgames.beans._kernel.strip cimport (
    BUSY_BLOCKS, MOST_STRIPS, Scan, Strip, slot_bytes, whole_strip
)


cdef enum:
    # Past this width a row that is split among the lanes keeps them busy by itself.
    WIDEST_QUEUED = 512
    # Up to this width a lone row is quicker in words than split among the lanes.
    WIDEST_UNSPLIT = 128
    QUEUES = 3 + WIDEST_QUEUED // 64  # one for each size of slot


cdef struct Queue:
    Strip* strips
    int count
    int room

cdef struct Schedule:
    Meter* meter
    const Scan* word_scan
    const Scan* widest_scan
    void* scan_buffer
    uint8_t* band_rows    # of values: each band's guess, and its top row
    Queue[QUEUES] queues


cdef inline int start_schedule(Schedule* schedule, Meter* meter, word_scan, widest_scan) except -1:
    """Set up a zeroed `Schedule` with the two scans that the package has chosen."""
    schedule.meter = meter
    schedule.word_scan = <const Scan*>PyCapsule_GetPointer(word_scan, NULL)
    schedule.widest_scan = <const Scan*>PyCapsule_GetPointer(widest_scan, NULL)
    return 0


cdef inline void release_schedule(Schedule* schedule) noexcept nogil:
    cdef int index
    release(schedule.meter, schedule.scan_buffer)
    release(schedule.meter, schedule.band_rows)
    for index in range(QUEUES):
        release(schedule.meter, schedule.queues[index].strips)


cdef inline int slots_in_block(const Schedule* schedule, int64_t columns) noexcept nogil:
    return <int>(schedule.widest_scan.block_bytes // min(slot_bytes(columns), <int64_t>8))


cdef inline int most_strips(const Schedule* schedule, int64_t columns) noexcept nogil:
    cdef int64_t length = (columns + 63) // 64
    return slots_in_block(schedule, columns) * <int>((BUSY_BLOCKS + length - 1) // length)


cdef inline int solve_together(Schedule* schedule, const Strip* strips, int count) except -1 nogil:
    cdef int64_t columns = strips.grid.columns
    cdef bint split = count == 1 and columns > WIDEST_UNSPLIT
    cdef bint one_word = count == 1 or count * slot_bytes(columns) <= 8
    cdef const Scan* scan = schedule.word_scan if one_word and not split else schedule.widest_scan
    return scan.solve(schedule.meter, &schedule.scan_buffer, strips, count, split)


cdef inline int64_t least_lead(int64_t columns) noexcept nogil:
    """Rows after which, with a fifth of the cells walls, nine guesses in ten have come right."""
    return 16 if columns <= 8 else 128 if columns <= 128 else 256


cdef inline Strip band_of(
    const Grid* grid, int64_t top, int64_t rows, uint8_t* nim_sum, uint8_t* top_values
) noexcept nogil:
    cdef Strip band = whole_strip(grid, nim_sum, top_values)
    band.grid.rows, band.kept = rows, 1
    band.grid.open += top * grid.stride
    band.grid.marks += top * grid.stride
    return band


cdef inline int solve_in_bands(Schedule* schedule, const Strip* whole) except -1 nogil:
    """Solve bands side by side, each on a guess at the row under it. The guess is what that row
    would be if the grid ended `lead` rows further down. A band whose guess was wrong is redone.
    """
    cdef const Grid* grid = &whole.grid
    cdef Strip[MOST_STRIPS] bands
    cdef uint8_t[MOST_STRIPS] sums
    cdef int64_t lead = least_lead(grid.columns), size = 2 * grid.stride, top
    cdef int64_t height = max(lead, (grid.rows - 1) // most_strips(schedule, grid.columns) + 1)
    cdef int index, count = <int>((grid.rows - 1) // height + 1)
    lead = max(lead, height // 32 * 2)  # even, since rows with no walls repeat in twos
    schedule.band_rows = <uint8_t*>reserve(
        schedule.meter, schedule.band_rows, 2 * count * size + SLACK
    )
    cdef uint8_t* guesses = schedule.band_rows
    cdef uint8_t* tops = guesses + count * size
    memset(guesses, 0, size)
    for index in range(1, count):
        top = grid.rows - index * height
        bands[index] = band_of(grid, top, lead, sums + index, guesses + index * size)
    solve_together(schedule, bands + 1, count - 1)
    for index in range(count):
        top = max(grid.rows - (index + 1) * height, <int64_t>0)
        bands[index] = band_of(
            grid, top, grid.rows - index * height - top, sums + index, tops + index * size
        )
        bands[index].below = guesses + index * size
        if whole.kept:
            bands[index].values = whole.values + top * size
            bands[index].kept = bands[index].grid.rows
    solve_together(schedule, bands, count)
    for index in range(1, count):
        if memcmp(bands[index].below, bands[index - 1].values, size):
            bands[index].below = bands[index - 1].values
            solve_together(schedule, bands + index, 1)
        sums[0] ^= sums[index]
    whole.nim_sum[0] = sums[0]
    return 0


cdef inline bint is_tall(const Grid* grid) noexcept nogil:
    """With fewer rows, the guesses would cost about as much as the bands save."""
    return grid.rows >= 8 * least_lead(grid.columns)


cdef inline int solve_alone(Schedule* schedule, const Strip* whole) except -1 nogil:
    cdef int64_t columns = whole.grid.columns
    if is_tall(&whole.grid) and columns <= WIDEST_QUEUED and slots_in_block(schedule, columns) > 1:
        return solve_in_bands(schedule, whole)
    return solve_together(schedule, whole, 1)


cdef inline int solve_queue(Schedule* schedule, Queue* queue) except -1 nogil:
    cdef int count = queue.count
    queue.count = 0
    return solve_together(schedule, queue.strips, count) if count else 0


cdef inline void clear_queues(Schedule* schedule) noexcept nogil:
    """Forget any grids that an error left waiting."""
    cdef int index
    for index in range(QUEUES):
        schedule.queues[index].count = 0


cdef inline int solve_queues(Schedule* schedule) except -1 nogil:
    cdef int index
    for index in range(QUEUES):
        solve_queue(schedule, schedule.queues + index)
    return 0


cdef inline int submit(
    Schedule* schedule, const Grid* grid, uint8_t* nim_sum, uint8_t* values
) except -1 nogil:
    """Have a grid solved by the end of the next `solve_queues`. `values` may be NULL."""
    cdef Strip whole = whole_strip(grid, nim_sum, values)
    if grid.columns > WIDEST_QUEUED or is_tall(grid):
        return solve_alone(schedule, &whole)
    cdef int64_t slot = slot_bytes(grid.columns)
    cdef Queue* queue = schedule.queues + (slot // 2 if slot < 8 else 2 + slot // 8)
    if not queue.strips:
        queue.room = most_strips(schedule, grid.columns)
        queue.strips = <Strip*>reserve(schedule.meter, NULL, queue.room * sizeof(Strip))
    queue.strips[queue.count] = whole
    queue.count += 1
    return solve_queue(schedule, queue) if queue.count == queue.room else 0
