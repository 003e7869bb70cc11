#!/usr/bin/env bash
# Gradescope runs this once, as root, when it builds the image.
set -euo pipefail
root=$(realpath "${AUTOGRADER_ROOT:-/autograder}")
source=$root/source venv=$root/venv
export AUTOGRADER_ROOT=$root MPLCONFIGDIR=$venv/matplotlib
umask 022 # student code runs as another user, who must be able to read Python

if ! python3 -c 'import ctypes, ensurepip; ctypes.CDLL("libseccomp.so.2")' 2>/dev/null; then
    apt-get update
    DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends \
        ca-certificates libseccomp2 python3-venv
fi
if ! python3 -c 'import sys; sys.exit(not (3, 10) <= sys.version_info < (3, 14))'; then
    echo "This autograder needs Python 3.10 to 3.13. Choose the Ubuntu 22.04 base image." >&2
    exit 1
fi

python3 -m venv --clear "$venv"
install=("$venv/bin/python" -m pip install --no-cache-dir --disable-pip-version-check)
"${install[@]}" --only-binary=:all: --no-deps -r "$source/requirements.txt"
"${install[@]}" --prefer-binary -c "$source/requirements.txt" -r "$source/packages.txt"
extra=$source/course/autograder/checks/requirements.txt
if [ -f "$extra" ]; then
    "${install[@]}" -c "$source/requirements.txt" -r "$extra"
fi

# Bytecode, and the font list that the rehearsal builds, would otherwise be made again for every submission.
"$venv/bin/python" -m compileall -q "$source/engine" "$source/course/autograder"
cd "$source/engine"
"$venv/bin/python" -E -m marginkit.integrations.gradescope.runner --rehearse
touch "$venv/ready"
