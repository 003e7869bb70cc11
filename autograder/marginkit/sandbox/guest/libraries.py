"""The files that student code may read: Python and its libraries, less any secret kept among them."""

import ctypes
import importlib.util
import os
import shutil
import site
import stat
import sys
import sysconfig
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

SYSTEM = "/lib /lib64 /usr/lib /usr/lib64 /usr/share/fonts /usr/share/zoneinfo /etc/ld.so.cache".split()
DEVICES = {"/dev/null": (1, 3), "/dev/zero": (1, 5), "/dev/urandom": (1, 9)}


def python_folders(packages: list[str]) -> list[Path]:
    """Not the whole prefix or `sys.path`, either of which can hold the instructor's own files."""
    names = [sysconfig.get_path("stdlib"), *site.getsitepackages(), site.getusersitepackages()]
    folders = [Path(name) for name in names if name in sys.path]
    folders += [Path(importlib.import_module(name).__path__[0]).parent for name in ("numpy", "matplotlib")]
    specs = (importlib.util.find_spec(name) for name in packages if name.isidentifier())
    folders += [Path(place) for spec in specs if spec for place in spec.submodule_search_locations or []]
    folders += [Path(name) for name in sys.path if name.endswith("lib-dynload")]
    if Path(sys.prefix, "conda-meta").is_dir():
        folders.append(Path(sys.prefix, "lib"))
    outermost = (folder for folder in folders if not any(other in folder.parents for other in folders))
    return [folder for folder in dict.fromkeys(outermost) if folder.is_dir()]


def hidden_paths(secrets: list[bytes], folders: list[Path]) -> set[Path]:
    """The secrets, and the course in any installed copy of the kit."""
    places = ("marginkit", "*-packages/marginkit", "python3*/*-packages/marginkit")
    folders = [*folders, Path("/usr/lib")]
    patterns = [f"{place}/packaged_course/source" for place in places]
    installed = [found.parent for folder in folders for pattern in patterns for found in folder.glob(pattern)]
    return {path.resolve() for path in [*(Path(os.fsdecode(name)) for name in secrets), *installed]}


def around(path: Path, hidden: set[Path]) -> Iterator[tuple[Path, bool]]:
    """Paths that cover `path` but for what is hidden. False marks a folder that may only be listed."""
    if path in hidden:
        return
    if not any(path in secret.parents for secret in hidden):
        yield path, True
        return
    yield path, False
    for child in path.iterdir():
        if not child.is_symlink():
            yield from around(child, hidden)


def mirror(jail: Path, folders: list[Path], hidden: set[Path]) -> None:
    """Fills a folder to `chroot` into, for a root user whose kernel has no Landlock."""
    unused = {Path(sysconfig.get_path("stdlib"), "site-packages")} - set(map(Path, sys.path))
    by_name = {path.name for path in hidden | unused}

    def ignore(folder: str, names: list[str]) -> list[str]:
        paths = (Path(folder, name) for name in by_name.intersection(names))
        return [path.name for path in paths if path.resolve() in hidden or path in unused]

    for folder in folders:
        target = jail / folder.relative_to("/")
        shutil.copytree(folder, target, symlinks=True, ignore=ignore, copy_function=_link, dirs_exist_ok=True)
    (jail / "dev").mkdir()
    for name, number in DEVICES.items():
        with suppress(OSError):
            os.mknod(jail / name[1:], stat.S_IFCHR, os.makedev(*number))
            (jail / name[1:]).chmod(0o666)


def load_extensions() -> None:
    """The system's shared libraries stay outside a chroot, so those that Python needs are loaded first."""
    for folder in (Path(name) for name in sys.path if name.endswith("lib-dynload")):
        for extension in folder.glob("*.so"):
            with suppress(OSError):
                ctypes.CDLL(str(extension))


def _link(source: str, target: str) -> None:
    try:
        os.link(source, target)
    except OSError:  # another file system
        shutil.copy2(source, target)


if __name__ == "__main__":  # as an image is built. Later, on overlayfs, every hard link would be a copy
    mirror(Path(sys.argv[1]), python_folders([]), set())
