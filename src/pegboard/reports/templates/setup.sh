#!/usr/bin/env bash
# Gradescope runs this once, from /autograder/source, when it builds the image.
set -euo pipefail
cd "$(dirname "$0")"
umask 022

# Student code runs as the user nobody, who must be able to read Python's library.
usable_python() {
  local trial='import os, sys; os.getuid() or os.setuid(65534); import ensurepip'
  for python in python3 /usr/bin/python3 python3.{15,14,13,12,11}; do
    if "$python" -c "$trial; sys.exit(sys.version_info < (3, 11))" 2>/dev/null; then
      echo "$python"
      return
    fi
  done
  return 1
}

if ! usable_python >/dev/null; then
  export DEBIAN_FRONTEND=noninteractive
  apt-get update -qq
  apt-get install -qq -y python3-venv
  usable_python >/dev/null || apt-get install -qq -y python3.11 python3.11-venv # Ubuntu 22.04
fi
"$(usable_python)" -m venv venv
venv/bin/python -m pip install --quiet -c constraints.txt ./pegboard-*.whl
cd course
../venv/bin/pegboard release ASSIGNMENT
