"""Checks that each link in the manual leads to a file of the checkout, and to a heading if it names one."""

import re
import sys
from pathlib import Path
from typing import Iterator

from tools.check_manual import PAGES, ROOT, read


def anchors(page: Path) -> set[str]:
    titles = re.findall(r"^#+ (.*)", read(page), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-") for title in titles}


def link_faults() -> Iterator[str]:
    for page in PAGES:
        prose = re.sub(r"```.*?```", "", read(page), flags=re.DOTALL)
        for name, anchor in re.findall(r"\]\(([^)#:]*)#?([^):]*)\)", prose):
            target = page.parent / name if name else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                yield f"{page.relative_to(ROOT)} links to {name}#{anchor}, which is not there"


if __name__ == "__main__":
    sys.exit("\n".join(link_faults()) or None)
