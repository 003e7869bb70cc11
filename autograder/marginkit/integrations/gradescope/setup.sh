#!/usr/bin/env bash
# Gradescope runs this once, as root, when it builds the image.
set -euo pipefail
root=$(realpath "${AUTOGRADER_ROOT:-/autograder}")
source=$root/source venv=$root/venv
export AUTOGRADER_ROOT=$root MPLCONFIGDIR=$venv/matplotlib MARGINKIT_JAIL=$root/jail
umask 022 # student code runs as another user, who must be able to read Python

if ! python3 -c 'import ctypes, ensurepip; ctypes.CDLL("libseccomp.so.2")' 2>/dev/null; then
    apt-get update
    DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends \
        ca-certificates libseccomp2 python3-venv
fi

# Colab's Python, so that no answer fails for its syntax. The image's own only installs it.
installer=$(mktemp -d)
python3 -m venv "$installer"
"$installer/bin/pip" install --no-cache-dir --disable-pip-version-check py-rattler==0.30.0
rm -rf "$venv" "$MARGINKIT_JAIL"
"$installer/bin/python" -I "$source/engine/marginkit/integrations/gradescope/install_python.py" "$venv"
rm -rf "$installer"

install=("$venv/bin/python" -m pip install --no-cache-dir --disable-pip-version-check)
"${install[@]}" --only-binary=:all: --no-deps -r "$source/requirements.txt"
"${install[@]}" --prefer-binary -c "$source/requirements.txt" -r "$source/packages.txt"
extra=$source/course/autograder/checks/requirements.txt
if [ -f "$extra" ]; then
    "${install[@]}" -c "$source/requirements.txt" -r "$extra"
fi

# Bytecode, the font list and the chroot would otherwise be made again for every submission.
"$venv/bin/python" -m compileall -q -x "/site-packages/|/tests?/" "$venv"/lib/python3.*/ "$source/engine" "$source/course/autograder"
cd "$source/engine"
"$venv/bin/python" -E -m marginkit.sandbox.guest.libraries "$MARGINKIT_JAIL"
"$venv/bin/python" -E -m marginkit.integrations.gradescope.runner --rehearse
touch "$venv/ready"
