"""The system calls that student code may make. There is none for the network, signals or new processes."""

import errno
import fcntl
import socket
import termios
from contextlib import suppress
from typing import Any

_ALLOWED = """
    read readv pread64 preadv preadv2 write writev pwrite64 pwritev pwritev2 lseek close close_range
    open openat creat stat fstat lstat newfstatat statx statfs fstatfs access faccessat faccessat2
    getdents getdents64 getcwd chdir fchdir mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2
    ftruncate fsync fdatasync sendfile copy_file_range fadvise64 umask pipe pipe2
    dup dup2 dup3 readlink readlinkat
    mmap munmap mremap mprotect madvise msync brk mbind get_mempolicy membarrier
    poll ppoll select pselect6 epoll_create epoll_create1 epoll_ctl epoll_wait epoll_pwait eventfd2
    recvfrom recvmsg sendto getsockname getsockopt shutdown
    rt_sigaction rt_sigprocmask rt_sigreturn rt_sigpending rt_sigsuspend rt_sigtimedwait sigaltstack
    alarm setitimer getitimer pause nanosleep clock_nanosleep clock_gettime clock_getres gettimeofday
    time times restart_syscall
    futex set_robust_list set_tid_address rseq sched_yield sched_getaffinity getcpu exit exit_group
    getpid getppid gettid getuid geteuid getgid getegid getgroups getrusage getrlimit uname sysinfo getrandom
""".split()
# Landlock does not guard a file's mode. Pretending lets `shutil.copy` work in the scratch folder.
_IGNORED = ["chmod", "fchmod", "fchmodat"]
# Any other call looks unimplemented, so that the C library falls back to an older one.
_REFUSED = "socket connect fork vfork execve execveat kill tkill tgkill ptrace truncate".split()
_CLONE_THREAD = 0x10000
_O_TRUNC_READ_ONLY = (0o1003, 0o1000)  # the mask and value of an open that empties a file without writing


def build_filter() -> Any:
    import pyseccomp as seccomp

    rules = seccomp.SyscallFilter(seccomp.ERRNO(errno.ENOSYS))
    refuse = seccomp.ERRNO(errno.EPERM)

    def add(action: int, name: str, *conditions: Any) -> None:
        with suppress(OSError):  # an architecture or an older libseccomp may lack the call
            rules.add_rule(action, name, *conditions)

    for name in _ALLOWED:
        if name in ("open", "openat"):  # before Linux 6.2, Landlock lets a read-only open truncate
            flags, (mask, truncating) = int(name == "openat") + 1, _O_TRUNC_READ_ONLY
            for value in (0, 1, 2, truncating | 1, truncating | 2):
                add(seccomp.ALLOW, name, seccomp.Arg(flags, seccomp.MASKED_EQ, mask, value))
        else:
            add(seccomp.ALLOW, name)
    for name in _IGNORED:
        add(seccomp.ERRNO(0), name)
    for name in _REFUSED:
        add(refuse, name)
    add(seccomp.ALLOW, "clone", seccomp.Arg(0, seccomp.MASKED_EQ, _CLONE_THREAD, _CLONE_THREAD))
    add(refuse, "clone", seccomp.Arg(0, seccomp.MASKED_EQ, _CLONE_THREAD, 0))
    add(seccomp.ALLOW, "prlimit64", seccomp.Arg(0, seccomp.EQ, 0))
    # asyncio needs a pair. A datagram pair could write to any named socket.
    add(seccomp.ALLOW, "socketpair", seccomp.Arg(1, seccomp.MASKED_EQ, 0xF, socket.SOCK_STREAM))
    # Other commands can have the kernel signal another process.
    for command in (
        fcntl.F_DUPFD,
        fcntl.F_DUPFD_CLOEXEC,
        fcntl.F_GETFD,
        fcntl.F_SETFD,
        fcntl.F_GETFL,
        fcntl.F_SETFL,
    ):
        add(seccomp.ALLOW, "fcntl", seccomp.Arg(1, seccomp.EQ, command))
    for command in (termios.TCGETS, termios.FIONBIO, termios.FIOCLEX, termios.FIONCLEX):
        add(seccomp.ALLOW, "ioctl", seccomp.Arg(1, seccomp.EQ, command))
    return rules
