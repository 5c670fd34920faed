"""Runs a command as on a kernel that refuses one system call: `refusing.py CALL COMMAND...`."""

import ctypes
import errno
import os
import struct
import sys

# name: (number on x86-64, number on ARM64, first argument or None for any, error)
CALLS = {
    "seccomp": (157, 167, 22, errno.EINVAL),
    "capset": (126, 91, None, errno.EPERM),
    "landlock": (444, 444, None, errno.ENOSYS),
}


def refusing(call):
    """Return the words to put before a command."""
    return [sys.executable, __file__, call]


def refuse(call):
    on_x86, on_arm, argument, error = CALLS[call]
    load, if_equal, verdict = 0x20, 0x15, 0x06
    tests = [(load, 0, 0, 16), (if_equal, 0, 1, argument)] if argument else []
    steps = [
        (load, 0, 0, 0),
        (if_equal, 0, len(tests) + 1, on_x86 if os.uname().machine == "x86_64" else on_arm),
        *tests,
        (verdict, 0, 0, 0x50000 | error),
        (verdict, 0, 0, 0x7FFF0000),
    ]
    program = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *each) for each in steps))
    header = struct.pack("HP", len(steps), ctypes.addressof(program))
    prctl = ctypes.CDLL(None).prctl
    assert prctl(38, *map(ctypes.c_ulong, (1, 0, 0, 0))) == 0  # no new privileges
    assert prctl(22, ctypes.c_ulong(2), header) == 0


if __name__ == "__main__":
    refuse(sys.argv[1])
    os.execvp(sys.argv[2], sys.argv[2:])
