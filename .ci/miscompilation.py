#!/usr/bin/env python3
"""Fails if rustc's MIR pass SimplifyComparisonIntegral miscompiles any function of the release build.

The pass deletes a comparison that feeds a branch, although another statement may still read its result
(rust-lang/rust#158206). That leaves a `bool` that is read and never written, which the dumps of the pass show.
"""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

PASS = "SimplifyComparisonIntegral"
KNOWN_BAD = """
#[inline(always)]
fn count_zero(value: u64, count: &mut u32) -> bool {
    let is_zero = value == 0;
    *count += is_zero as u32;
    is_zero
}
pub fn caller(value: u64, count: &mut u32) -> u32 {
    if count_zero(value, count) { std::process::id() } else { 7 }
}
"""


def dump_flags(dumps: Path) -> list[str]:
    """With these, a check optimizes each function's MIR as a build does, and generates no code."""
    return ["-Zalways-encode-mir", f"-Zdump-mir={PASS}", f"-Zdump-mir-dir={dumps}"]


def unwritten_bools(dump: Path) -> set[str]:
    """The locals of type `bool` that are read and never written."""
    mir = dump.read_text()
    bools = set(re.findall(r"let (?:mut )?(_[1-9]\d*): bool;", mir))
    written = set(re.findall(r"^\s*(_\d+) = ", mir, re.MULTILINE))
    read = set(re.findall(r"(?:copy |move |&)(_\d+)\b", mir))
    return (bools & read) - written


def is_miscompiled(after: Path) -> bool:
    """Dead code may read such a local before the pass too."""
    unwritten = unwritten_bools(after)
    return bool(unwritten and unwritten - unwritten_bools(after.with_name(after.name.replace(".after.", ".before."))))


def miscompiled(dumps: Path) -> list[str]:
    results = list(dumps.glob("*.after.mir"))
    if not results:
        sys.exit(f"rustc made no dump of {PASS}")
    return sorted(path.name for path in results if is_miscompiled(path))


def rustc_has_the_fault(folder: Path) -> bool:
    dumps = folder / "sample"
    command = ["rustc", "-", "-O", "--crate-type=lib", "--emit=metadata", f"--out-dir={folder}", *dump_flags(dumps)]
    subprocess.run(command, input=KNOWN_BAD, text=True, check=True)
    return bool(miscompiled(dumps))


def main() -> None:
    os.environ["RUSTC_BOOTSTRAP"] = "1"
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        if not rustc_has_the_fault(folder):
            print(f"this rustc compiles the sample correctly, so {PASS} needs no check")
            return
        dumps = folder / "ctyck"
        os.environ["CARGO_ENCODED_RUSTFLAGS"] = "\x1f".join(dump_flags(dumps))
        # With `--target`, the flags do not reach build scripts and procedural macros.
        check = ["cargo", "check", "--quiet", "--release", "-p", "ctyck", "-p", "ctyck-driver", "--target=host-tuple"]
        subprocess.run([*check, f"--target-dir={folder}"], check=True)
        if functions := miscompiled(dumps):
            sys.exit("\n".join([f"{PASS} miscompiles:", *functions]))
        print(f"{PASS} miscompiles none of {len(list(dumps.glob('*.after.mir')))} functions")


if __name__ == "__main__":
    main()
