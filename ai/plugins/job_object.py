"""A Windows job object, which ends a tree of processes as killing a process group does on Unix."""

import ctypes
import sys
from ctypes import c_int64, c_size_t, c_uint32, c_uint64, c_void_p

EXTENDED_LIMIT_INFORMATION = 9
KILL_ON_JOB_CLOSE = 0x2000


class _Limits(ctypes.Structure):
    """Windows' JOBOBJECT_EXTENDED_LIMIT_INFORMATION. Zero sets no limit."""

    _fields_ = (
        ("time_limits", c_int64 * 2),
        ("flags", c_uint32),
        ("working_set_sizes", c_size_t * 2),
        ("active_processes", c_uint32),
        ("affinity", c_size_t),
        ("priority_and_scheduling_classes", c_uint32 * 2),
        ("io_counters", c_uint64 * 6),
        ("memory_limits_and_peaks", c_size_t * 4),
    )


def join_new_job() -> None:
    """From now on, every process that this one starts ends with it. Only Windows does anything.

    This process holds the job's only handle, which Windows closes however the process ends.
    """
    if sys.platform == "win32":
        kernel32, limits = ctypes.WinDLL("kernel32"), _Limits(flags=KILL_ON_JOB_CLOSE)
        kernel32.CreateJobObjectW.restype = kernel32.GetCurrentProcess.restype = c_void_p
        job = c_void_p(kernel32.CreateJobObjectW(None, None))
        kernel32.SetInformationJobObject(
            job, EXTENDED_LIMIT_INFORMATION, ctypes.byref(limits), ctypes.sizeof(limits)
        )
        kernel32.AssignProcessToJobObject(job, c_void_p(kernel32.GetCurrentProcess()))
