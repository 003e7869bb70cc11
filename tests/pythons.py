"""Finds the Python versions that Gradescope and Colab run."""

import os
import shutil
import subprocess

import pytest

COLAB = ["numpy==2.1.3", "matplotlib==3.10.0", "cvxopt==1.3.2", "ipython==7.34.0", "ipykernel==6.17.1"]


def find_python(version):
    """Python "3.10", say, from MARGINKIT_PYTHON_310 or else the PATH. Skips the test without one."""
    variable = f"MARGINKIT_PYTHON_{version.replace('.', '')}"
    given = os.environ.get(variable)
    if path := shutil.which(given or f"python{version}"):
        # It is run, since pyenv puts a name on the PATH for versions that are not active.
        code = "import sys; print('%d.%d' % sys.version_info[:2], sys.executable, end='')"
        reply = subprocess.run([path, "-c", code], capture_output=True, text=True).stdout
        if reply.startswith(f"{version} "):
            return reply.partition(" ")[2]
    if given:
        pytest.fail(f"{variable} is {given}, which is not Python {version}")
    pytest.skip(f"Python {version} is not on the PATH, and {variable} is not set")


def make_environment(python, folder, *requirements):
    """The Python of a new virtual environment that holds these packages."""
    subprocess.run([python, "-m", "venv", folder], check=True)
    own = folder / "bin" / "python"
    subprocess.run([own, "-m", "pip", "install", "--quiet", "--prefer-binary", *requirements], check=True)
    return own
