"""Holds the `arcwise` crate to the list of what it has promised."""

import argparse
import re
import shutil
import sys
import tempfile
from pathlib import Path

from listing import Workspace

ROOT = Path(__file__).resolve().parents[2]
PROMISED = Path(__file__).with_name("promised.txt")

# Functions of the inner crates, each with the start of the fact that records it.
SABOTAGED = {
    "add_automaton": "arcwise::Rewriter | pub fn add_automaton<",
    "lower_with_propagators": "arcwise::lowering::lower_with_propagators | pub fn ",
    "node_count": "arcwise::lowering::Layer | pub fn node_count(",
    "decide": "arcwise::Brancher | fn decide(",
}


def promised() -> set[str]:
    return set(PROMISED.read_text(encoding="utf-8").splitlines())


def complaints(promise: set[str], exported: set[str]) -> list[str]:
    broken = [f"gone or changed: {fact}" for fact in sorted(promise - exported)]
    return broken + [f"not promised yet: {fact}" for fact in sorted(exported - promise)]


def check(exported: set[str]) -> None:
    if found := complaints(promised(), exported):
        print(*found, sep="\n")
        sys.exit(
            "Restore what is gone or changed. Make what is new private, "
            "or promise it for good with `.ci/api/run add`."
        )
    print(f"all {len(exported)} facts about the exported items are as promised")


def add(exported: set[str]) -> None:
    """Records what is new. A changed item would look new, so nothing may be broken."""
    promise = promised()
    if promise <= exported:
        PROMISED.write_text("".join(f"{fact}\n" for fact in sorted(exported)), encoding="utf-8")
        for fact in sorted(exported - promise):
            print(f"promised: {fact}")
    check(exported)


def self_test() -> None:
    """Renames re-exported functions in a copy of the workspace, which the guard must notice."""
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder, "copy")
        shutil.copytree(ROOT, copy, ignore=shutil.ignore_patterns("target", ".git", "puzzles"))
        # A module of the same name keeps it, as its file does.
        pattern = re.compile(rf"(?<!mod )\b({'|'.join(SABOTAGED)})\b(?!::)")
        for source in copy.glob("crates/**/*.rs"):
            text = source.read_text(encoding="utf-8")
            source.write_text(pattern.sub(r"\1_renamed", text), encoding="utf-8")
        # The copy shares compiled dependencies. Cargo keeps the workspace's own crates apart
        # when they have a wrapper, so the renamed ones cannot pass for the real ones later.
        environment = {
            "CARGO_BUILD_BUILD_DIR": Workspace(ROOT).metadata()["build_directory"],
            "RUSTC_WORKSPACE_WRAPPER": "env",
            "RUSTDOCFLAGS": "--cap-lints allow",
        }
        exported = Workspace(copy, environment).facts("--all-features")
    found = complaints({fact for fact in promised() if "| feature" not in fact}, exported)
    for name, fact in SABOTAGED.items():
        gone, new = fact, fact.replace(name, f"{name}_renamed")
        for expected in (f"gone or changed: {gone}", f"not promised yet: {new}"):
            if not any(complaint.startswith(expected) for complaint in found):
                sys.exit(f"the guard did not say: {expected}")
    print(f"the guard noticed all {len(SABOTAGED)} renamed functions")


def main() -> None:
    parser = argparse.ArgumentParser(prog=".ci/api/run", description=__doc__)
    parser.add_argument("action", choices=["check", "add", "self-test"], default="check", nargs="?")
    match parser.parse_args().action:
        case "check":
            check(Workspace(ROOT).listing())
        case "add":
            add(Workspace(ROOT).listing())
        case "self-test":
            self_test()


if __name__ == "__main__":
    main()
