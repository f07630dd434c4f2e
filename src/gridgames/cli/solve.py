"""`gridgames solve`."""

from __future__ import annotations

import argparse

from gridgames._batch.jobs import solve_file
from gridgames._native.solver import verdict_lines
from gridgames._spec import Spec
from gridgames.cli._progress import Progress
from gridgames.cli._shared import (
    add_files,
    add_memory,
    input_name,
    open_input,
    positive,
    write_lines,
)


def configure(parser: argparse.ArgumentParser) -> None:
    add_files(parser)
    parser.add_argument("--json", action="store_true", help="print a JSON object an instance")
    parser.add_argument(
        "--workers",
        type=lambda text: -1 if text == "-1" else positive(text),
        default=1,
        metavar="N",
        help="threads, or -1 for every core (default: 1)",
    )
    add_memory(parser)


def _json_lines(spec: Spec, path: str, first: int, answers: bytes) -> bytes:
    import json

    head = f'{{"file": {json.dumps(path)}, "instance": '
    tails = [
        f', "winner": "{"Alice" if answer else "Bob"}"'
        + (f', "nim_sum": {answer}}}\n' if spec.name == "beans" else "}\n")
        for answer in range(4)
    ]
    return "".join([f"{head}{i}{tails[a]}" for i, a in enumerate(answers, first)]).encode()


def run(spec: Spec, args: argparse.Namespace) -> int:
    with Progress("solved") as progress:
        for path in args.files:
            with open_input(path) as file:
                name, done = input_name(path), 0
                for answers in solve_file(
                    spec, spec.solver, file, name, args.workers, args.memory, progress.advance
                ):
                    progress.make_way()
                    if args.json:
                        write_lines(_json_lines(spec, path, done, answers.verdicts))
                    else:
                        write_lines(verdict_lines(answers.verdicts, *spec.verdicts))
                    done += len(answers.verdicts)
                    progress.advance(len(answers.verdicts))
    return 0
