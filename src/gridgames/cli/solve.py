"""`gridgames solve`."""

from __future__ import annotations

import argparse

from gridgames._batch.jobs import solve_file
from gridgames._native.solver import Answers, verdict_lines
from gridgames._spec import Spec
from gridgames.cli._options import add_files, add_memory, positive
from gridgames.cli._progress import Progress
from gridgames.cli._status import UsageError
from gridgames.cli._streams import input_name, open_input, write_lines


def configure(parser: argparse.ArgumentParser) -> None:
    add_files(parser)
    parser.add_argument("--json", action="store_true", help="print one line of JSON per instance")
    parser.add_argument(
        "--moves", action="store_true", help="with --json, also list Alice's winning first moves"
    )
    parser.add_argument(
        "--workers",
        type=lambda text: -1 if text == "-1" else positive(text),
        default=1,
        metavar="N",
        help="how many threads solve, or -1 for one per core (default: 1)",
    )
    add_memory(parser)


def _as_json(spec: Spec, path: str, answers: Answers, first: int) -> bytearray:
    import json

    from gridgames.cli._json_lines import json_lines

    # A name that is not valid text holds lone surrogates, which strict JSON parsers reject.
    name = json.dumps(path.encode(errors="backslashreplace").decode())
    fields = [
        f', "winner": "{"Alice" if verdict else "Bob"}"'
        + (f', "{spec.verdict_field}": {verdict}' if spec.verdict_field else "")
        for verdict in range(4)
    ]
    head = f'{{"file": {name}, "instance": '
    return json_lines(answers, first, head.encode(), [text.encode() for text in fields])


def run(spec: Spec, args: argparse.Namespace) -> int:
    if args.moves and not args.json:
        raise UsageError("--moves needs --json")
    kernel = spec.move_solver if args.moves else spec.solver
    with Progress("solved") as progress:
        for path in args.files:
            with open_input(path) as file:
                name, done = input_name(path), 0
                for answers in solve_file(
                    spec, kernel, file, name, args.workers, args.memory, progress.poll
                ):
                    progress.make_way()
                    if args.json:
                        write_lines(_as_json(spec, path, answers, done))
                    else:
                        write_lines(verdict_lines(answers.verdicts, *spec.verdicts))
                    done += len(answers.verdicts)
                    progress.advance(len(answers.verdicts))
    return 0
