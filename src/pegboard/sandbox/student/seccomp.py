"""Limits which system calls a process may make, with Linux's seccomp. All others fail.

Not on the list, among others: sockets, signals to others, new processes, `chmod`, `setsid`.

The filter is a small program in classic BPF, which the kernel runs at every system call.
"""

from __future__ import annotations

import errno
import os
import struct

# name: (number on x86-64, number on ARM64 if it has the call)
_ALLOWED = {
    "read": (0, 63), "write": (1, 64), "readv": (19, 65), "writev": (20, 66),
    "pread": (17, 67), "pwrite": (18, 68), "close": (3, 57), "lseek": (8, 62),
    "stat": (4, None), "fstat": (5, 80), "lstat": (6, None), "fstatat": (262, 79),
    "statx": (332, 291), "access": (21, None), "faccessat": (269, 48), "faccessat2": (439, 439),
    "readlink": (89, None), "readlinkat": (267, 78), "getdents": (217, 61), "getcwd": (79, 17),
    "chdir": (80, 49), "fchdir": (81, 50), "umask": (95, 166), "ftruncate": (77, 46),
    "fsync": (74, 82), "mkdir": (83, None), "mkdirat": (258, 34), "rmdir": (84, None),
    "unlink": (87, None), "unlinkat": (263, 35), "rename": (82, None), "renameat": (264, 38),
    "dup": (32, 23), "dup2": (33, None), "dup3": (292, 24), "pipe2": (293, 59),
    "poll": (7, None), "ppoll": (271, 73), "select": (23, None), "pselect": (270, 72),
    "epoll_create": (291, 20), "mmap": (9, 222), "mprotect": (10, 226), "munmap": (11, 215),
    "mremap": (25, 216), "madvise": (28, 233), "brk": (12, 214), "futex": (202, 98),
    "sigaction": (13, 134), "sigprocmask": (14, 135), "sigreturn": (15, 139),
    "sigaltstack": (131, 132), "restart_syscall": (219, 128), "set_robust_list": (273, 99),
    "rseq": (334, 293), "sched_yield": (24, 124), "sched_getaffinity": (204, 123),
    "nanosleep": (35, 101), "clock_nanosleep": (230, 115), "clock_gettime": (228, 113),
    "clock_getres": (229, 114), "gettimeofday": (96, 169), "getitimer": (36, 102),
    "setitimer": (38, 103), "times": (100, 153), "getrusage": (98, 165), "uname": (63, 160),
    "sysinfo": (99, 179), "getrandom": (318, 278), "getpid": (39, 172), "gettid": (186, 178),
    "getuid": (102, 174), "geteuid": (107, 175), "getgid": (104, 176), "getegid": (108, 177),
    "fdatasync": (75, 83), "exit": (60, 93), "exit_group": (231, 94),
}  # fmt: skip
_OPEN, _OPENAT, _CLONE, _CLONE3 = (2, None), (257, 56), (56, 220), (435, 435)
_FCNTL, _IOCTL, _PRLIMIT = (72, 25), (16, 29), (302, 261)
_ARCHITECTURES = {"x86_64": (0, 0xC000003E), "aarch64": (1, 0xC00000B7)}

_LOAD, _AND, _IF_EQUAL, _RETURN = 0x20, 0x54, 0x15, 0x06
_ALLOW, _FAIL = 0x7FFF0000, 0x00050000
_REFUSE = _FAIL | errno.EPERM
_CLONE_THREAD = 0x10000
# Duplicating, flags and locks only: F_SETOWN and FIOSETOWN would send signals to another process.
_FCNTL_COMMANDS = (0, 1, 2, 3, 4, 5, 6, 1030)
_IOCTL_REQUESTS = (0x5401, 0x5413, 0x5421, 0x5450, 0x5451)

# One BPF instruction: the operation, steps to skip if true, steps to skip if false, and a value.
Step = tuple[int, int, int, int]


def _argument(index: int, high: bool = False) -> Step:
    """Load the low or the high 32 bits of one of the system call's arguments."""
    return _LOAD, 0, 0, 16 + 8 * index + 4 * high


def _when(value: int, *steps: Step) -> list[Step]:
    """Run `steps` if the loaded value equals `value`, and skip them otherwise."""
    return [(_IF_EQUAL, 0, len(steps), value), *steps]


def _verdict(action: int) -> Step:
    """End the filter with this action."""
    return _RETURN, 0, 0, action


def _only(index: int, values: tuple[int, ...], mask: int = 0xFFFFFFFF) -> list[Step]:
    """Allow the call only if its argument number `index`, after masking, is one of `values`."""
    steps = [_argument(index), (_AND, 0, 0, mask)]
    for value in values:
        steps += _when(value, _verdict(_ALLOW))
    return [*steps, _verdict(_REFUSE)]


def program() -> bytes | None:
    """Return the filter for this processor, or None for one whose numbers are not listed."""
    if os.uname().machine not in _ARCHITECTURES or struct.calcsize("P") != 8:
        return None
    column, architecture = _ARCHITECTURES[os.uname().machine]
    # Early Landlock does not see O_TRUNC on a file that is opened for reading.
    modes = (0, 1, 2, os.O_TRUNC | 1, os.O_TRUNC | 2)
    rules = {numbers: [_verdict(_ALLOW)] for numbers in _ALLOWED.values()} | {
        _OPEN: _only(1, modes, os.O_TRUNC | 3),
        _OPENAT: _only(2, modes, os.O_TRUNC | 3),
        _CLONE: _only(0, (_CLONE_THREAD,), _CLONE_THREAD),
        _CLONE3: [_verdict(_FAIL | errno.ENOSYS)],  # its flags cannot be read; libc falls back
        _FCNTL: _only(1, _FCNTL_COMMANDS),
        _IOCTL: _only(1, _IOCTL_REQUESTS),
        # Limits may be read but not set: both halves of the pointer to a new limit must be 0.
        _PRLIMIT: [_argument(2, high=True), *_when(0, *_only(2, (0,))), _verdict(_REFUSE)],
    }
    steps: list[Step] = [
        (_LOAD, 0, 0, 4),  # the architecture, since another one has other numbers
        (_IF_EQUAL, 1, 0, architecture),
        _verdict(_REFUSE),
        (_LOAD, 0, 0, 0),  # the number of the call
    ]
    for numbers, rule in rules.items():
        if (number := numbers[column]) is not None:
            steps += _when(number, *rule)
    return b"".join(struct.pack("HBBI", *step) for step in [*steps, _verdict(_REFUSE)])
