"""Picks instances out of a file, for the commands that look at one at a time."""

import argparse
from collections.abc import Iterator
from itertools import islice

from gridgames._formats.files import read_runs
from gridgames._play.limits import Limit
from gridgames._spec import Spec
from gridgames.cli._options import add_memory, positive
from gridgames.cli._status import UsageError
from gridgames.cli._streams import input_name, open_input


def add_instance_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--instance", type=positive, metavar="N", help="only the Nth, from 1")
    add_memory(parser)


def chosen_instances(
    spec: Spec, args: argparse.Namespace, limit: Limit, *, only_one: bool
) -> Iterator[tuple[int, str]]:
    """Each chosen grid, after its index. The whole file is checked first."""
    name = input_name(args.file)
    with open_input(args.file) as file, limit.reading(spec) as limited:
        # Instances that are not chosen may be past the limit.
        runs = read_runs(spec if args.instance else limited, file, name)
    count = sum(map(len, runs))
    if not args.instance and only_one and count > 1:
        raise UsageError(f"the file has {count:,} instances; pick one with --instance")
    if args.instance and args.instance > count:
        raise UsageError(f"there is no instance {args.instance}; the file has {count:,}")
    places = enumerate((run, place) for run in runs for place in range(len(run)))
    for index, (run, place) in islice(places, (args.instance or 1) - 1, args.instance):
        limit.check(run.shape(place), name, index)
        yield index, run.text(place, spec.mark)
