"""Runs and times commands."""

import os
import subprocess
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent
JAVA = Path(os.environ["JAVA_HOME"], "bin/java") if os.environ.get("JAVA_HOME") else "java"

Command = Sequence[str | Path]


class Cost(NamedTuple):
    seconds: float
    output: str


def measure(command: Command, cwd: Path | None = None, allowed: tuple[int, ...] = (0,)) -> Cost:
    start = time.perf_counter()
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, errors="replace")
    seconds = time.perf_counter() - start
    if done.returncode not in allowed:
        raise SystemExit(f"bench: {Path(command[0]).name} failed\n{done.stdout[-2000:]}{done.stderr[-2000:]}")
    return Cost(seconds, done.stdout.strip())


def run(command: Command, cwd: Path | None = None) -> str:
    return measure(command, cwd).output


def among_tests(name: str) -> Command:
    """Builds the tests' sources, and returns the command that runs one of their classes."""
    listing = ROOT / "target/test.classpath"
    run(["mvn", "-q", "-Dquick", "test-compile", "dependency:build-classpath", f"-Dmdep.outputFile={listing}"], ROOT)
    classpath = os.pathsep.join([str(ROOT / "target/classes"), str(ROOT / "target/test-classes"), listing.read_text()])
    return [JAVA, "-XX:+UseSerialGC", "-cp", classpath, f"dev.dropldr.bench.{name}"]
