# Fills the scan's slots from one tall grid, by cutting it into bands.
#
# Each band is solved on a guess at the row of values under it: what that row would be if the grid
# ended `lead` rows further down. A guess is then compared with the top row of the band below.

from libc.stdint cimport int64_t, uint8_t
from libc.string cimport memcmp, memcpy, memset

from gridgames._native.packed cimport SLACK, Grid
from gridgames.beans._kernel.scanner cimport (
    WIDEST_SHARING, Scanner, most_strips, slots_in_block, solve_together
)
from gridgames.beans._kernel.strip cimport MOST_STRIPS, Strip, set_strip


cdef enum:
    # Two planes for a row of each band. At most, those fill a block for each word of a row.
    ROWS_BYTES = 2 * WIDEST_SHARING // 64 * 32 + SLACK
    LONG_LEAD = 1024  # on random grids, a guess that is still wrong by now seldom comes right


# Numbered from the bottom.
cdef struct Bands:
    int count
    int64_t row_size
    Strip[MOST_STRIPS] strips
    uint8_t[MOST_STRIPS] nim_sums
    uint8_t[ROWS_BYTES] guesses
    uint8_t[ROWS_BYTES] tops  # unless the grid's values are kept, and hold them


cdef inline int64_t least_lead(int64_t columns) noexcept nogil:
    """Rows after which, with a fifth of the cells walls, nine guesses in ten are right."""
    return 16 if columns < 8 else 64 if columns <= 32 else 128 if columns <= 128 else 256


cdef inline bint is_tall(const Scanner* scanner, const Grid* grid) noexcept nogil:
    """Whether bands pay. With fewer rows the guesses cost as much as the bands save, and they
    save less on a wide row, which leaves little of a block idle by itself.
    """
    return (
        grid.rows >= (4 + grid.columns // 64) * least_lead(grid.columns)
        and grid.columns <= WIDEST_SHARING
        and slots_in_block(scanner, grid.columns) > 1
    )


cdef inline void set_band(
    Strip* band, Grid grid, int64_t top, int64_t rows, uint8_t* nim_sum, uint8_t* top_values
) noexcept nogil:
    grid.rows = rows
    grid.open += top * grid.stride
    grid.marks += top * grid.stride
    set_strip(band, grid, nim_sum, top_values)
    band.kept = 1


cdef inline bint correct_guess(Bands* bands, int index) noexcept nogil:
    """Set a band's guess to the top row of the band below; returns whether that changed it."""
    cdef uint8_t* guess = bands.guesses + index * bands.row_size
    cdef const uint8_t* top = bands.strips[index - 1].values
    cdef bint wrong = memcmp(guess, top, bands.row_size) != 0
    memcpy(guess, top, bands.row_size)
    return wrong


cdef inline int redo_wrong_bands(Scanner* scanner, Bands* bands) except -1 nogil:
    cdef Strip[MOST_STRIPS] wrong
    cdef int index, count = 0
    # A band is longer than a lead, so its top row is most often right even if its guess was not.
    for index in range(1, bands.count):
        if correct_guess(bands, index):
            wrong[count] = bands.strips[index]
            count += 1
    solve_together(scanner, wrong, count)
    # From the bottom up, each band now stands on a true row.
    for index in range(1, bands.count):
        if correct_guess(bands, index):
            solve_together(scanner, bands.strips + index, 1)
    return 0


cdef inline int solve_in_bands(Scanner* scanner, const Strip* whole) except -1 nogil:
    cdef Grid grid = whole.grid
    cdef Bands bands
    cdef Strip* band
    cdef int64_t top, bottom, size = 2 * grid.stride, lead = least_lead(grid.columns)
    # Heights and leads are even, since the values of rings repeat every two rows.
    cdef int64_t height = max(lead, (grid.rows // most_strips(scanner, grid.columns) + 2) & ~1)
    cdef int index
    # A wrong guess costs a whole band, so tall bands are worth a lead of an eighth their height.
    lead = max(lead, min(height // 16 * 2, <int64_t>LONG_LEAD))
    bands.count, bands.row_size = <int>((grid.rows - 1) // height + 1), size
    for index in range(1, bands.count):
        band, top = bands.strips + index, grid.rows - index * height
        set_band(band, grid, top, lead, bands.nim_sums + index, bands.guesses + index * size)
    solve_together(scanner, bands.strips + 1, bands.count - 1)
    memset(bands.guesses, 0, size)
    for index in range(bands.count):
        band, bottom = bands.strips + index, grid.rows - index * height
        top = max(bottom - height, <int64_t>0)
        set_band(band, grid, top, bottom - top, bands.nim_sums + index, bands.tops + index * size)
        band.below = bands.guesses + index * size
        if whole.kept:
            band.values, band.kept = whole.values + top * size, bottom - top
    solve_together(scanner, bands.strips, bands.count)
    redo_wrong_bands(scanner, &bands)
    whole.nim_sum[0] = 0
    for index in range(bands.count):
        whole.nim_sum[0] ^= bands.nim_sums[index]
    return 0


cdef inline int solve_alone(Scanner* scanner, const Strip* whole) except -1 nogil:
    if is_tall(scanner, &whole.grid):
        return solve_in_bands(scanner, whole)
    return solve_together(scanner, whole, 1)


cdef inline int solve_grid(
    Scanner* scanner, Grid grid, uint8_t* nim_sum, uint8_t* values
) except -1 nogil:
    """`values` may be NULL."""
    cdef Strip whole
    set_strip(&whole, grid, nim_sum, values)
    return solve_alone(scanner, &whole)
