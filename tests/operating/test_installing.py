"""Which Python `make` picks, and what says so."""

import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
OLDEST, REFUSED = map(int, re.fullmatch(r">=3\.(\d+),<3\.(\d+)", PROJECT["requires-python"]).groups())
NEWEST = REFUSED - 1
RANGE = f"Python 3.{OLDEST} to 3.{NEWEST}"
needs_sh = pytest.mark.skipif(sys.platform == "win32" or not shutil.which("sh"), reason="needs a POSIX shell")


def install_python(path, minor, *, has_venv=True):
    """This Python, claiming another version. Asked for a virtualenv, it only says who was asked."""
    hidden = "" if has_venv else "sys.modules['ensurepip'] = None"
    disguise = f"import sys; sys.version_info = (3, {minor}, 0); {hidden}"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(
        f"#!/bin/sh\n"
        f'[ "$1" = -m ] && echo "made by 3.{minor}" && exit\n'
        f"code=$2; shift 2\n"
        f'exec "{sys.executable}" -S -c "{disguise}\n$code" "$@"\n'
    )
    path.chmod(0o755)


def make_venv(folder, named=""):
    command = [shutil.which("sh"), ROOT / "tools/make-venv", named]
    return subprocess.run(command, cwd=folder, env={"PATH": str(folder)}, capture_output=True, text=True)


@needs_sh
@pytest.mark.parametrize(
    ("default", "others", "picked"),
    [
        (OLDEST, [NEWEST], OLDEST),
        (REFUSED, [OLDEST, NEWEST, REFUSED], NEWEST),
        *((OLDEST - 1, [minor], minor) for minor in range(OLDEST, REFUSED)),
    ],
)
def test_the_default_python_is_picked_if_it_fits_and_else_the_newest_that_does(
    tmp_path, default, others, picked
):
    install_python(tmp_path / "python3", default)
    for minor in others:
        install_python(tmp_path / f"python3.{minor}", minor)
    assert f"made by 3.{picked}" in make_venv(tmp_path).stdout


@needs_sh
@pytest.mark.parametrize("named", ["", "python3", "missing"])
@pytest.mark.parametrize("minor", [OLDEST - 1, REFUSED])
def test_with_no_python_that_fits_it_says_which_do(tmp_path, minor, named):
    install_python(tmp_path / "python3", minor)
    result = make_venv(tmp_path, named)
    assert (result.returncode, result.stdout) == (1, "")
    assert RANGE in result.stderr


@needs_sh
def test_a_python_that_makes_no_virtualenv_is_explained_or_passed_over(tmp_path):
    install_python(tmp_path / "python3", NEWEST, has_venv=False)
    assert "install python3-venv" in make_venv(tmp_path).stderr
    install_python(tmp_path / f"python3.{OLDEST}", OLDEST)
    assert f"made by 3.{OLDEST}" in make_venv(tmp_path).stdout


@needs_sh
@pytest.mark.parametrize(("minor", "remade"), [(OLDEST, False), (REFUSED, True)])
def test_a_virtualenv_is_kept_unless_its_python_does_not_fit(tmp_path, minor, remade):
    install_python(tmp_path / "python3", NEWEST)
    install_python(tmp_path / ".venv/bin/python", minor)
    (tmp_path / ".venv/bin/pip").touch()
    result = make_venv(tmp_path)
    assert (result.returncode, "made by" in result.stdout) == (0, remade)


def test_the_readmes_name_the_versions_that_install():
    assert RANGE in (ROOT / "README.md").read_text(encoding="utf-8")
    assert RANGE.replace("to", "到") in (ROOT / "README.zh-TW.md").read_text(encoding="utf-8")


async def test_the_version_is_printed_whatever_the_settings(lastcall):
    assert await lastcall("--version", LOG_LEVEL="wrong") == (f"lastcall {PROJECT['version']}\n", 0)
