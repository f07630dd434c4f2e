"""Shows a board's cover and default matching, so that tests can check them pair by pair."""

from libc.stdint cimport UINT64_MAX, int32_t
from libc.string cimport memset

from gridgames._native.meter cimport Meter, start_meter
from gridgames._native.packed cimport Grid, Packed, grid_at
from gridgames.chase._kernel.board cimport (
    NOWHERE, Cell, cell_t, companions, flood_from_pieces, group_of, lay_out, place_t
)
from gridgames.chase._kernel.large.cover cimport ALONG_PATHS, BY_LINK, Part
from gridgames.chase._kernel.large.matching cimport (
    Matching, cover_board, release_matching, start_matching
)
from gridgames.chase._kernel.large.maximise cimport route_sources
from gridgames.chase._kernel.large.search cimport find_mate
from gridgames.chase._kernel.positions cimport DEFAULT, MATCHED, Pair

import numpy as np


cdef dict describe(Matching* m):
    cdef const Cell* cells = m.board.cells
    cdef const Part* parts = m.cover.parts
    cdef cell_t a, b, count = m.board.count
    cdef Pair p
    found = np.full((count, count, 2), NOWHERE, np.int32)
    cdef int32_t[:, :, ::1] mates = found
    for a in range(count):
        for b in range(companions(&m.board, a, False).start, companions(&m.board, a, False).stop):
            p = Pair(a, b)
            if a != b and find_mate(&m.search, &p, DEFAULT) == MATCHED:
                mates[a, b, 0], mates[a, b, 1] = p.a, p.b
    roles = ["linked", "loose", "first", "last", "odd last", "single"]
    return {
        "cells": [(cells[a].row, cells[a].column) for a in range(count)],
        "groups": [group_of(&m.board, a) for a in range(count)],
        "roles": [roles[parts[a].role] for a in range(count)],
        "order": [parts[a].ranks[ALONG_PATHS] for a in range(count)],
        "links": [parts[a].ranks[BY_LINK] for a in range(count)],
        "mates": found,
        "sources": [(m.sources.items[a].a, m.sources.items[a].b) for a in range(m.sources.size)],
    }


def default_matching(Packed packed not None):
    """Lists by cell, the same-colour pairs' `mates` (or -1), and the `sources`."""
    cdef Grid grid = grid_at(packed, 0)
    cdef place_t[2] pieces
    cdef Meter meter
    cdef Matching m
    memset(&m, 0, sizeof(m))
    start_meter(&meter, UINT64_MAX, None)
    start_matching(&m, &meter)
    try:
        lay_out(&m.board, &grid)
        flood_from_pieces(&m.board, &grid, pieces)
        cover_board(&m)
        for kind in range(2):
            route_sources(&m, m.routes.kinds + <int>kind)  # with no long dominoes, it lists them
        return describe(&m)
    finally:
        release_matching(&m)
