"""Picks instances out of a file, for the commands that look at one at a time."""

import argparse
from collections.abc import Iterator

from gridgames._formats.grids import read_grids
from gridgames._spec import Spec
from gridgames.cli._shared import UsageError, add_memory, input_name, open_input, positive


def add_instance_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--instance", type=positive, metavar="N", help="only the Nth, from 1")
    add_memory(parser)


def chosen_instances(
    spec: Spec, args: argparse.Namespace, *, only_one: bool
) -> Iterator[tuple[int, str]]:
    """Each chosen grid, after its index."""
    with open_input(args.file) as file:
        grids = read_grids(spec, file, input_name(args.file))
    if args.instance is None and only_one and len(grids) > 1:
        raise UsageError(f"the file has {len(grids):,} instances; pick one with --instance")
    if args.instance is None:
        return enumerate(grids)
    if args.instance > len(grids):
        raise UsageError(f"there is no instance {args.instance}; the file has {len(grids):,}")
    return iter([(args.instance - 1, grids[args.instance - 1])])
