"""Runs clang-tidy on a build's files, and leaves out each file that has already passed with the same input.

The input is clang-tidy itself, its options and settings, the compile command, and the name and bytes of every file that
the compiler reads. Paths are taken from the root of the checkout, so that checkouts share their results.
"""

import argparse
import hashlib
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent
CLANG, CLANG_TIDY = "clang-22", "clang-tidy-22"


class Job(NamedTuple):
    own_bytes: int  # Of the project's files that it reads. It estimates the time, so that long jobs can start first.
    file: str
    key: str


@cache
def digest_of(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


@cache
def settings_for(folder: Path) -> frozenset[Path]:
    return frozenset(path for each in (folder, *folder.parents) if (path := each / ".clang-tidy").is_file())


def tool_identity() -> str:
    """A new package changes the program's date, even if the version stays the same."""
    status = Path(shutil.which(CLANG_TIDY) or sys.exit(f"{CLANG_TIDY} is not installed")).stat()
    return f"{status.st_size} {status.st_mtime} {digest_of(Path(__file__))}"


def files_read(command: dict[str, str], extra_flags: list[str]) -> set[Path]:
    """Asks the preprocessor in every run, because a new header can hide an old one."""
    flags = shlex.split(command["command"])[1:]
    output = flags.index("-o")
    del flags[output:output + 2]
    # clang-tidy defines this macro too.
    scan = subprocess.run([CLANG, *flags, *extra_flags, "-D__clang_analyzer__", "-w", "-M"], cwd=command["directory"],
                          stdout=subprocess.PIPE, encoding="utf-8", check=False)
    if scan.returncode != 0:
        sys.exit(f"{command['file']} cannot be preprocessed")
    names = re.findall(r"(?:\\ |\S)+", scan.stdout.replace("\\\n", " "))[1:]
    return {Path(command["directory"], name.replace("\\ ", " ")) for name in names}


def job_for(file: str, commands: list[dict[str, str]], options: list[str], extra_flags: list[str]) -> Job:
    files = {path for command in commands for path in files_read(command, extra_flags)}
    files |= {settings for path in files for settings in settings_for(path.parent)}
    # A unity file holds the full paths of its sources.
    own = {str(path): path.read_bytes().replace(bytes(ROOT), b"") for path in files if path.is_relative_to(ROOT)}
    digests = {str(path).removeprefix(str(ROOT)):
               hashlib.sha256(own[str(path)]).hexdigest() if str(path) in own else digest_of(path) for path in files}
    described = json.dumps([tool_identity(), options, commands, digests], sort_keys=True, ensure_ascii=False)
    key = hashlib.sha256(described.replace(str(ROOT), "").encode()).hexdigest()
    return Job(sum(map(len, own.values())), file, key)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="the folder that has compile_commands.json")
    parser.add_argument("passed", type=Path, help="the folder that records what has passed")
    parser.add_argument("patterns", nargs="*", help="regular expressions: check only the paths that match one")
    parser.add_argument("--checks", help="as clang-tidy's")
    parser.add_argument("--extra-arg", action="append", default=[], help="as clang-tidy's")
    arguments = parser.parse_args()
    options = [f"--extra-arg={flag}" for flag in arguments.extra_arg]
    options += [f"--checks={arguments.checks}"] if arguments.checks else []

    commands: dict[str, list[dict[str, str]]] = {}
    for command in json.loads((arguments.build / "compile_commands.json").read_text(encoding="utf-8")):
        if re.search("|".join(arguments.patterns), command["file"]):
            commands.setdefault(command["file"], []).append(command)
    if not commands:
        sys.exit("No file of the build matches")

    def describe(file: str) -> Job:
        return job_for(file, commands[file], options, arguments.extra_arg)

    def check(job: Job) -> bool:
        result = subprocess.run([CLANG_TIDY, "--quiet", "-p", arguments.build, *options, job.file],
                                capture_output=True, encoding="utf-8", check=False)
        if result.returncode != 0:
            print(f"{job.file}\n{result.stdout}{result.stderr}", flush=True)
        elif describe(job.file) == job:  # Otherwise a file was edited during the check.
            (arguments.passed / job.key).touch()
        return result.returncode == 0

    arguments.passed.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(int(os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL") or os.cpu_count() or 1)) as pool:
        due = [job for job in pool.map(describe, commands) if not (arguments.passed / job.key).exists()]
        print(f"clang-tidy: {len(due)} of {len(commands)} files have not yet passed as they are", flush=True)
        results = list(pool.map(check, sorted(due, reverse=True)))
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
