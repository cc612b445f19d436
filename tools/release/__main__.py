"""Records what the version in pyproject.toml offers and stores: python -m tools.release.

Under tests/released/ it writes that version's files, and empties the unreleased ones.
"""

import asyncio
import shutil
import sys
import tomllib
from pathlib import Path

from tests.support import formats, surface
from tests.support.formats import RELEASED, release_order
from tools.release.recording import record

PROJECT = Path(__file__).parents[2] / "pyproject.toml"


def main():
    version = tomllib.loads(PROJECT.read_text(encoding="utf-8"))["project"]["version"]
    pins = RELEASED / f"{version}.pins"
    newest = max({pins, *formats.pin_files()} - {formats.UNRELEASED}, key=release_order)
    if newest != pins:
        sys.exit(f"{newest.stem} is already released, so the files of {version} must not change.")

    recording = asyncio.run(record())  # First, so that nothing is written if the play fails.
    (RELEASED / f"{version}.sql").write_text(recording.dump, encoding="utf-8", newline="\n")
    replace_folder(RELEASED / f"{version}-exports", recording.exports)
    offered = RELEASED / f"{version}.surface"
    fold(surface.UNRELEASED, offered, f"All that release {version} offers", recording.surface)
    fold(formats.UNRELEASED, pins, f"What release {version} came to store")
    print(f"Recorded {version} in tests/released/. Run the tests, and commit.")


def replace_folder(folder, files):
    if folder.exists():
        shutil.rmtree(folder)
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


def fold(unreleased, released, title, more=()):
    """Move the unreleased lines to the release's file. It only ever gains lines."""
    waiting, earlier = lines_of(unreleased), lines_of(released)
    promises = {line for line in (*waiting, *earlier, *more) if not line.startswith("#")}
    write_lines(released, [f"# {title}. Never edit this: add to {unreleased.name}.", *sorted(promises)])
    write_lines(unreleased, [line for line in waiting if line.startswith("#")])


def lines_of(path):
    return list(filter(None, path.read_text(encoding="utf-8").splitlines())) if path.exists() else []


def write_lines(path, lines):
    path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
