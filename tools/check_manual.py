"""Compiles each public header alone and each C++ snippet of the manual.

A snippet that is an excerpt of an example is compiled with the examples. Any other becomes the body of a function that
sees tests/docs/context.hpp, less its includes and the functions that it defines, which go before.
"""

import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Iterator

ROOT = Path(__file__).resolve().parent.parent
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("examples/*.md")])
EXAMPLES_OF = {"c": "examples/from_c.c", "python": "bindings/python/example.py", "ts": "bindings/js/example/main.ts"}
OUTER = re.compile(r"^#include.*?\n|^\w[\w:<> ]* \w+\([^\n]*\) \{\n.*?^\}\n", re.MULTILINE | re.DOTALL)


def read(path: Path) -> str:
    return path.read_text(encoding="utf-8")


def squeezed(code: str) -> str:
    return " ".join(code.split())


def snippets_as_one_file() -> str:
    examples = [squeezed(read(path)) for path in ROOT.glob("examples/**/*.[ch]pp")]
    includes = ['#include "docs/context.hpp"\n']
    bodies: list[str] = []
    for page in PAGES:
        text = read(page)
        for match in re.finditer(r"^```cpp\n(.*?)^```", text, re.MULTILINE | re.DOTALL):
            code = match[1]
            if any(squeezed(code) in example for example in examples):
                continue
            outer = OUTER.findall(code)
            includes += [part for part in outer if part.startswith("#")]
            functions = "".join(part for part in outer if not part.startswith("#"))
            body = OUTER.sub(lambda part: "\n" * part[0].count("\n"), code)
            line = text.count("\n", 0, match.start(1)) + 1
            where = f'#line {line} "{page.relative_to(ROOT)}"\n'
            bodies.append(f"namespace snippet_{len(bodies)} {{\n{where}{functions}void run() {{\n{where}{body}}}\n}}\n")
    return "".join(includes + bodies)


def tutorial_step(step: int) -> str:
    """The tutorial's program without its later steps."""
    return re.sub(r"// Step (\d+) \{\n.*?// \}\n", lambda part: part[0] if int(part[1]) <= step else "",
                  read(ROOT / "examples/first_game.cpp"), flags=re.DOTALL)


def foreign_snippet_faults() -> Iterator[str]:
    """A snippet in another language must be an excerpt of its example, which the tests run."""
    for language, example in EXAMPLES_OF.items():
        for page in PAGES:
            for code in re.findall(rf"^```{language}\n(.*?)^```", read(page), re.MULTILINE | re.DOTALL):
                if any(squeezed(part) not in squeezed(read(ROOT / example)) for part in code.split("\n\n")):
                    yield f"{page.relative_to(ROOT)}: a snippet is not in {example}:\n{code}"


def compiler_faults() -> Iterator[str]:
    found = subprocess.run(["pkg-config", "--cflags", "sdl2", "imgui"], check=True, capture_output=True, text=True)
    command = [str(ROOT / "tools/ccache.sh"), "g++", "-std=c++20", "-fsyntax-only", "-Wall", "-Wextra", "-Werror",
               "-Wno-unused", "-Iinclude", "-Itests", *shlex.split(found.stdout)]
    headers = sorted(path.relative_to(ROOT / "include") for path in ROOT.glob("include/**/*.h*"))
    sources = {"snippets": snippets_as_one_file(), **{str(header): f"#include <{header}>\n" for header in headers}}
    sources |= {f"step_{step}": '#define ART ""\n' + tutorial_step(step) for step in range(1, 6)}

    def compile_one(name: str) -> "subprocess.CompletedProcess[str]":
        # ccache cannot cache what comes from the standard input.
        path = ROOT / f"build/manual/{name}.cpp"
        path.parent.mkdir(parents=True, exist_ok=True)
        if not path.exists() or read(path) != sources[name]:
            path.write_text(sources[name], encoding="utf-8")
        return subprocess.run([*command, path], cwd=ROOT, capture_output=True, encoding="utf-8", check=False)

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        yield from (result.stderr for result in pool.map(compile_one, sources) if result.returncode != 0)


if __name__ == "__main__":
    sys.exit("\n".join([*foreign_snippet_faults(), *compiler_faults()]) or None)
