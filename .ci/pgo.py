#!/usr/bin/env python3
"""Builds ctyck for this machine with profile-guided optimization, and prints the binary's path.

An instrumented build checks the testsuite, the C library's headers, and any compile databases that are named. Its
counts then guide a second build. That needs the llvm-profdata of rustc's own LLVM: `rustup component add llvm-tools`,
or llvm-profdata-N on the PATH.
"""

import argparse
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
WARNINGS = ["-Wall", "-Wextra"]
HEADERS = """
    assert.h ctype.h errno.h fcntl.h inttypes.h limits.h math.h pthread.h setjmp.h signal.h stdarg.h stddef.h stdio.h
    stdlib.h string.h sys/socket.h sys/stat.h sys/types.h time.h unistd.h
""".split()

# Most of the testsuite is mistakes, and most real code is not. So the files without errors are checked this often.
ROUNDS = 60

# Builds ctyck with these further flags for rustc, and gives the binary.
Build = Callable[[list[str]], Path]


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def find_profdata() -> Path | None:
    """A profile can only be read by the version of LLVM that wrote it."""
    own = Path(output_of("rustc", "--print", "target-libdir").strip()).with_name("bin")
    version = output_of("rustc", "-vV").partition("LLVM version: ")[2].partition(".")[0]
    found = shutil.which("llvm-profdata", path=own) or shutil.which(f"llvm-profdata-{version}")
    return Path(found) if found else None


def flags_of(test: Path) -> list[str]:
    first_line = test.read_text(errors="replace").partition("\n")[0]
    flags = re.match(r"(?://|/\*) flags: (.*?)(?: \*/)?$", first_line)
    return shlex.split(flags[1]) if flags else []


def write_header_units(folder: Path) -> list[Path]:
    """They begin alike and then differ, as a project's files do."""
    units = [folder / f"headers{index}.c" for index in range(len(HEADERS))]
    for index, unit in enumerate(units):
        names = ["stdio.h", "stdlib.h", "string.h", *HEADERS[index::3]]
        unit.write_text("".join(f"#if __has_include(<{name}>)\n#include <{name}>\n#endif\n" for name in names))
    return units


def write_database(folder: Path, units: list[Path]) -> Path:
    entries = [
        {"directory": str(unit.parent), "file": str(unit), "arguments": ["cc", f"-DROUND={round}", str(unit)]}
        for round in range(ROUNDS)
        for unit in units
    ]
    database = folder / "compile_commands.json"
    database.write_text(json.dumps(entries))
    return database


def training_runs(folder: Path, databases: Sequence[Path]) -> Iterator[list[str | Path]]:
    tests = sorted(ROOT.glob("testsuite/*/*.c"))
    for test in tests:
        yield [*flags_of(test), test]
    header_units = write_header_units(folder)
    for unit in header_units:
        yield [*WARNINGS, unit]
    valid = [test for test in tests if b"error:" not in test.read_bytes()]
    for database in [write_database(folder, valid + header_units), *databases]:
        # The counters are not atomic.
        yield [*WARNINGS, "-Wno-error", "-j1", "-p", database.resolve()]


def optimized(build: Build, profdata: Path, databases: Sequence[Path] = ()) -> Path:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        instrumented = build(["-Cprofile-generate"])
        environment = {**os.environ, "LLVM_PROFILE_FILE": str(folder / "%m.profraw")}
        for arguments in training_runs(folder, databases):
            # The status only says whether there were findings.
            subprocess.run([instrumented, *arguments], cwd=folder, env=environment, capture_output=True, check=False)
        profile = instrumented.with_name("ctyck.profdata")
        subprocess.run([profdata, "merge", "-o", profile, *folder.glob("*.profraw")], check=True)
    return build([f"-Cprofile-use={profile}"])


def build_for_host(flags: list[str]) -> Path:
    # With a target named, the flags do not reach build scripts.
    host = output_of("rustc", "--print", "host-tuple").strip()
    command = ["cargo", "build", "--locked", "--release", "--package=ctyck", f"--target={host}"]
    all_flags = "\x1f".join([*os.environ.get("RUSTFLAGS", "").split(), *flags])
    subprocess.run(command, cwd=ROOT, env={**os.environ, "CARGO_ENCODED_RUSTFLAGS": all_flags}, check=True)
    metadata = json.loads(output_of("cargo", "metadata", "--format-version=1", "--no-deps"))
    return Path(metadata["target_directory"], host, "release", "ctyck.exe" if os.name == "nt" else "ctyck")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("databases", nargs="*", type=Path, metavar="DATABASE", help="more code to train on")
    databases: list[Path] = parser.parse_args().databases
    for database in databases:
        if not database.exists():
            sys.exit(f"error: '{database}' does not exist")
    profdata = find_profdata()
    if profdata is None:
        sys.exit("error: llvm-profdata is not found; 'rustup component add llvm-tools' installs it")
    print(optimized(build_for_host, profdata, databases))


if __name__ == "__main__":
    try:
        main()
    except subprocess.CalledProcessError as failure:
        sys.exit(f"error: '{' '.join(map(str, failure.cmd))}' failed")
