"""Measures a release build against its targets. `make bench` builds it and installs the peers first."""

import argparse
import os
import shutil
from pathlib import Path

import builds
import corpora
import growth
import peers
from measure import FIELDWRIGHT, ROOT, SCRATCH, megabytes, one_core

SHARED = Path(os.environ.get("FIELDWRIGHT_SHARED", ROOT.parent / "shared")) / "corpora"


def shared_corpora() -> None:
    truths = sorted(SHARED.glob("*/truth.jsonl"))
    if not truths:
        print(f"The corpora are not measured: there are none in {SHARED}. FIELDWRIGHT_SHARED names another place.")
    for truth in truths:
        corpora.measure(truth.parent)


ON_ONE_CORE = {"peers": peers.generated, "corpora": shared_corpora, "scaling": growth.scaling, "memory": growth.memory}
USUAL = [*ON_ONE_CORE, "batches"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=[*USUAL, "builds"], help="run one group of benchmarks")
    parser.add_argument("corpus", nargs="*", type=Path, help="folders of documents to time instead")
    arguments = parser.parse_args()
    shutil.rmtree(SCRATCH, ignore_errors=True)
    SCRATCH.mkdir(parents=True)
    groups = [] if arguments.corpus else [arguments.only] if arguments.only else USUAL

    print(f"{'Work':<66}{'Figures':<24}{'Ratio':>7}  Target")
    with one_core():
        for folder in arguments.corpus:
            corpora.measure(folder)
        for name, measure in ON_ONE_CORE.items():
            if name in groups:
                measure()
    if "batches" in groups:
        growth.batches()
    if "builds" in groups:
        builds.from_nothing()
    print(f"The binary is {megabytes(FIELDWRIGHT.stat().st_size)}.")


if __name__ == "__main__":
    main()
