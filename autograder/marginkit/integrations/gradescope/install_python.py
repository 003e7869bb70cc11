"""Installs Colab's Python from conda-forge, in the folder given. Ubuntu 22.04 has only 3.10."""

import asyncio
import sys
import tempfile
from pathlib import Path

from rattler import VirtualPackage, install, solve

COLAB = "3.13"


async def main(prefix: str) -> None:
    packages = await solve(
        ["conda-forge"], [f"python={COLAB}", "pip"], virtual_packages=VirtualPackage.detect()
    )
    with tempfile.TemporaryDirectory() as cache:
        await install(packages, prefix, cache_dir=Path(cache), show_progress=False)


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1]))
