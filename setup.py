"""Builds the Cython extensions; the rest of the packaging is in pyproject.toml."""

import os
import sysconfig
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

PLATFORM = sysconfig.get_platform()
MSVC = PLATFORM.startswith("win")
X86_64 = PLATFORM.endswith(("x86_64", "amd64"))
CHECKED = os.environ.get("GRIDGAMES_CHECKED") == "1"
AVX2 = ["-mavx2", "-mbmi", "-mbmi2"]
SANITIZERS = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"]
JOBS = min(os.cpu_count() or 1, 8)  # past this, the largest extension alone sets the time
HEADERS = [path.as_posix() for path in Path("src").rglob("*.h")]


def extension(source: Path) -> Extension:
    compiling = [] if MSVC else ["-O3", "-g0"]
    macros = []
    if source.stem.endswith("_vector"):
        # These modules alone use vector instructions, and load only where the CPU has them.
        macros.append(("GRIDGAMES_VECTOR", "1"))
        if X86_64:
            compiling += ["/arch:AVX2"] if MSVC else AVX2
        elif PLATFORM.endswith("universal2"):
            compiling += [word for flag in AVX2 for word in ("-Xarch_x86_64", flag)]
    if CHECKED:
        # Python's own flags include -fwrapv, which would hide signed overflow.
        compiling += [*SANITIZERS, "-O1", "-g", "-fno-wrapv"]
    return Extension(
        ".".join(source.with_suffix("").parts[1:]),
        [source.as_posix()],
        include_dirs=["src/gridgames/_native"],
        depends=HEADERS,
        define_macros=macros,
        extra_compile_args=compiling,
        extra_link_args=SANITIZERS if CHECKED else [],
    )


# A checked build has a folder of its own, so that neither build reuses the other's objects.
BUILD = "build/checked" if CHECKED else "build/release"

# Cython's worker processes may import this file again.
if __name__ == "__main__":
    setup(
        ext_modules=cythonize(
            [extension(source) for source in sorted(Path("src").rglob("*.pyx"))],
            build_dir=BUILD,
            include_path=["src"],
            nthreads=JOBS,
            compiler_directives={
                "language_level": 3,
                "boundscheck": CHECKED,
                "wraparound": False,
                "cdivision": True,
                "auto_pickle": False,
                "freethreading_compatible": True,
            },
        ),
        options={"build": {"build_base": BUILD}, "build_ext": {"parallel": JOBS}},
    )
