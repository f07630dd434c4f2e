"""The options that several commands share."""

import argparse

from gridgames._batch.run import DEFAULT_MEMORY

SIZE_SIGN = r"\s*[xX×, ]\s*"  # between rows and columns


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise argparse.ArgumentTypeError(f"expected a positive whole number, not {text!r}")
    return int(text)


def _seed(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(f"expected a whole number from 0 up, not {text!r}")
    return int(text)


def _byte_count(text: str) -> int:
    number = text.upper().removesuffix("B").removesuffix("I")
    shift = {"K": 10, "M": 20, "G": 30, "T": 40}.get(number[-1:], 0)
    number = number[:-1] if shift else number
    if not number.replace(".", "", 1).isdecimal() or not 1 <= float(number) * 2**shift < 2**80:
        raise argparse.ArgumentTypeError(f"expected a size like 512M or 1.5G, not {text!r}")
    return int(float(number) * 2**shift)


def add_files(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files",
        nargs="*",
        default=["-"],
        metavar="FILE",
        help="files to read; standard input if there is none, or for -",
    )


def add_memory(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--memory",
        type=_byte_count,
        default=DEFAULT_MEMORY,
        metavar="SIZE",
        help=f"memory allowed for one search, such as 512M (default: {DEFAULT_MEMORY >> 30}G)",
    )


def add_seed(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--seed",
        type=_seed,
        default=0,
        metavar="S",
        help="the same seed gives the same grids (default: 0)",
    )
