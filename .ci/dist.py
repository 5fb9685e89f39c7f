#!/usr/bin/env python3
"""Builds ctyck for one target, and packs it in dist/ as an archive and as a wheel.

A target other than this machine's needs its standard library (`rustup target add`) and a linker: Debian's
gcc-aarch64-linux-gnu or gcc-mingw-w64-x86-64, or for a Mac `pip install cargo-zigbuild`.
"""

import argparse
import base64
import hashlib
import json
import os
import shutil
import subprocess
import sys
import zipfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import pgo

ROOT = Path(__file__).resolve().parent.parent
DIST = ROOT / "dist"
OLDEST_MACOS = "13.0"

# The Linux binaries are static, so they suit either C library.
WHEEL_PLATFORMS = {
    "x86_64-unknown-linux-gnu": ["manylinux_2_17_x86_64", "manylinux2014_x86_64", "musllinux_1_1_x86_64"],
    "aarch64-unknown-linux-gnu": ["manylinux_2_17_aarch64", "manylinux2014_aarch64", "musllinux_1_1_aarch64"],
    "x86_64-apple-darwin": [f"macosx_{OLDEST_MACOS.replace('.', '_')}_x86_64"],
    "aarch64-apple-darwin": [f"macosx_{OLDEST_MACOS.replace('.', '_')}_arm64"],
    "x86_64-pc-windows-gnu": ["win_amd64"],
}

GENERATED = {
    "man": "share/man/man1/ctyck.1",
    "bash": "share/bash-completion/completions/ctyck",
    "zsh": "share/zsh/site-functions/_ctyck",
    "fish": "share/fish/vendor_completions.d/ctyck.fish",
}


@dataclass
class Package:
    version: str
    description: str
    license: str
    build_folder: Path


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def read_package() -> Package:
    metadata = json.loads(output_of("cargo", "metadata", "--format-version=1", "--no-deps"))
    ctyck = next(package for package in metadata["packages"] if package["name"] == "ctyck")
    return Package(ctyck["version"], ctyck["description"], ctyck["license"], Path(metadata["target_directory"]))


def build(package: Package, target: str, host: str, profile: str, more_flags: Sequence[str] = ()) -> Path:
    environment = {**os.environ, "MACOSX_DEPLOYMENT_TARGET": OLDEST_MACOS}
    flags = [*os.environ.get("RUSTFLAGS", "").split(), *more_flags]
    subcommand = "build"
    if "-linux-" in target:
        # glibc and not musl, since ctyck tunes glibc's allocator.
        flags += ["-Ctarget-feature=+crt-static", "-Crelocation-model=static"]
        if target != host:
            variable = f"CARGO_TARGET_{target.upper().replace('-', '_')}_LINKER"
            environment.setdefault(variable, f"{target.replace('-unknown', '')}-gcc")
    elif "-apple-" in target and "-apple-" not in host:
        subcommand = "zigbuild"
        flags.append(f"-Lframework={ROOT / '.ci/frameworks'}")
    environment["CARGO_ENCODED_RUSTFLAGS"] = "\x1f".join(flags)
    command = ["cargo", subcommand, "--locked", "--package=ctyck", f"--target={target}", f"--profile={profile}"]
    subprocess.run(command, cwd=ROOT, env=environment, check=True)
    return package.build_folder / target / profile / ("ctyck.exe" if "-windows-" in target else "ctyck")


def build_fastest(package: Package, target: str, host: str, profile: str) -> Path:
    """Profile-guided optimization runs the binary, so it is only for this machine."""
    if target == host and profile == "release":
        if profdata := pgo.find_profdata():
            return pgo.optimized(lambda flags: build(package, target, host, profile, flags), profdata)
        print("note: no profile-guided optimization; 'rustup component add llvm-tools' enables it", file=sys.stderr)
    return build(package, target, host, profile)


def lay_out(tree: Path, binary: Path, runnable: Path) -> None:
    """As /usr/local is. `runnable` is a ctyck for this machine."""
    shutil.rmtree(tree, ignore_errors=True)
    documents = tree / "share/doc/ctyck"
    shutil.copytree(ROOT / "docs", documents / "docs")
    for name in ["README.md", "LICENSE"]:
        shutil.copy(ROOT / name, documents)
    (tree / "bin").mkdir()
    shutil.copy(binary, tree / "bin")
    for kind, name in GENERATED.items():
        (tree / name).parent.mkdir(parents=True)
        (tree / name).write_bytes(output_of(runnable, "--generate", kind).encode())


def write_wheel(package: Package, tree: Path, binary: Path, platforms: list[str]) -> Path:
    """It has no Python in it: an installer copies the binary to the environment's folder of programs."""
    name = f"ctyck-{package.version}"
    metadata = [
        "Metadata-Version: 2.4",
        "Name: ctyck",
        f"Version: {package.version}",
        f"Summary: {package.description}",
        f"License-Expression: {package.license}",
        "License-File: LICENSE",
        "Description-Content-Type: text/markdown",
        "",
        (ROOT / "README.md").read_text(encoding="utf-8"),
    ]
    tags = [f"Tag: py3-none-{platform}" for platform in platforms]
    wheel = ["Wheel-Version: 1.0", "Generator: ctyck", "Root-Is-Purelib: false", *tags, ""]
    files = {
        f"{name}.data/scripts/{binary.name}": binary.read_bytes(),
        **{f"{name}.data/data/{path}": (tree / path).read_bytes() for path in GENERATED.values()},
        f"{name}.dist-info/licenses/LICENSE": (ROOT / "LICENSE").read_bytes(),
        f"{name}.dist-info/METADATA": "\n".join(metadata).encode(),
        f"{name}.dist-info/WHEEL": "\n".join(wheel).encode(),
    }
    record = f"{name}.dist-info/RECORD"
    rows = [f"{path},sha256={digest(data)},{len(data)}\n" for path, data in files.items()]
    files[record] = "".join([*rows, f"{record},,\n"]).encode()

    output = DIST / f"{name}-py3-none-{'.'.join(sorted(platforms))}.whl"
    with zipfile.ZipFile(output, "w") as archive:
        for path, data in files.items():
            entry = zipfile.ZipInfo(path)
            mode = 0o100755 if "/scripts/" in path else 0o100644
            entry.external_attr = mode << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return output


def digest(data: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(data).digest()).decode().rstrip("=")


def main() -> None:
    host = output_of("rustc", "--print", "host-tuple").strip()
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target", nargs="?", default=host, help=f"these get a wheel too: {', '.join(WHEEL_PLATFORMS)}")
    parser.add_argument("--profile", default="release", help="cargo's; a cheaper one is for trials")
    options = parser.parse_args()
    target: str = options.target

    package = read_package()
    binary = build_fastest(package, target, host, options.profile)
    tree = DIST / f"ctyck-{package.version}-{target}"
    lay_out(tree, binary, binary if target == host else build(package, host, host, "emulated"))
    print(shutil.make_archive(str(tree), "zip" if "-windows-" in target else "gztar", DIST, tree.name))
    if target in WHEEL_PLATFORMS:
        print(write_wheel(package, tree, binary, WHEEL_PLATFORMS[target]))


if __name__ == "__main__":
    try:
        main()
    except subprocess.CalledProcessError as failure:
        sys.exit(f"error: '{' '.join(map(str, failure.cmd))}' failed; --help says what another target needs")
