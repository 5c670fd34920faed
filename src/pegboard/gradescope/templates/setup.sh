#!/usr/bin/env bash
# Gradescope runs this once, from /autograder/source, when it builds the image.
set -euo pipefail
cd "$(dirname "$0")"
umask 022
chmod go+x . ..

# Students write for Colab's Python, whose syntax an older one would not read. Their code runs as
# the user nobody, who must be able to read Python's library.
usable_python() {
  local trial='import os, sys; os.getuid() or os.setuid(65534); import ensurepip'
  for python in python3 python3.{13,14,15} python/bin/python python/*/bin/python3; do
    if "$python" -c "$trial; sys.exit(sys.version_info < (3, 13))" 2>/dev/null; then
      echo "$python"
      return
    fi
  done
  return 1
}

install_python() {
  if command -v micromamba >/dev/null; then
    micromamba create -qy --override-channels -c conda-forge -p "$PWD/python" python=3.13
    return
  fi
  export DEBIAN_FRONTEND=noninteractive
  apt-get update -qq
  apt-get install -qq -y python3-venv
  /usr/bin/python3 -m venv installer
  installer/bin/python -m pip install --quiet uv
  installer/bin/uv python install --install-dir python --no-bin 3.13
}

usable_python >/dev/null || install_python
python=$(usable_python) || {
  echo "Python 3.13 could not be installed, and an older one would cost students marks." >&2
  exit 1
}
"$python" -m venv venv
venv/bin/python -m pip install --quiet -c constraints.txt ./pegboard-*.whl
cd course
../venv/bin/pegboard release ASSIGNMENT
