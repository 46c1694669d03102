"""Makes a process's flushes as slow as those of a cheap host: one at a time, 20 ms each. It needs `cc`."""

import os
import subprocess

FLUSH_SECONDS = 0.02

_SOURCE = f"""
#include <pthread.h>
#include <sys/syscall.h>
#include <unistd.h>

static pthread_mutex_t disk = PTHREAD_MUTEX_INITIALIZER;

static int slowly(long call, int descriptor) {{
    pthread_mutex_lock(&disk);
    usleep({FLUSH_SECONDS * 10**6:.0f});
    pthread_mutex_unlock(&disk);
    return syscall(call, descriptor);
}}

int fsync(int descriptor) {{ return slowly(SYS_fsync, descriptor); }}
int fdatasync(int descriptor) {{ return slowly(SYS_fdatasync, descriptor); }}
"""


def slow_disk_environment(folder):
    library = folder / "slow_disk.so"
    command = ["cc", "-shared", "-fPIC", "-pthread", "-x", "c", "-", "-o", library]
    subprocess.run(command, input=_SOURCE, text=True, check=True)
    return os.environ | {"LD_PRELOAD": str(library)}
