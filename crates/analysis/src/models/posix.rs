//! POSIX, with Linux's own sources of file descriptors.

use super::Behavior::*;
use super::Parameter::*;
use super::Size::Argument;
use super::{Model, model};
use crate::domain::Family;

const COUNT_OR_FAILURE: super::Behavior = Between(-1, i64::MAX);
const STATUS: super::Behavior = Between(-1, 0);
const OPENS: super::Behavior = Open(Family::Descriptor);

pub(super) const MODELS: &[Model] = &[
    // File descriptors
    model(&["open", "open64", "creat", "creat64", "shm_open", "memfd_create"], &[String], OPENS),
    model(&["openat", "openat64"], &[Descriptor, String], OPENS),
    model(&["mkstemp", "mkstemp64", "mkostemp", "mkstemps"], &[Output], OPENS),
    model(&["dup"], &[Descriptor], OPENS),
    model(&["socket", "epoll_create", "epoll_create1", "eventfd", "timerfd_create", "kqueue"], &[], OPENS),
    model(&["inotify_init", "inotify_init1"], &[], OPENS),
    model(&["accept", "accept4"], &[Descriptor, OptionalOutput, OptionalOutput], OPENS),
    model(&["close"], &[Plain], Release(Family::Descriptor)),
    model(&["dup2", "dup3"], &[Descriptor, Kept], Any),
    model(&["read", "pread", "pread64", "recv"], &[Descriptor, Writes(Argument(2)), Plain], COUNT_OR_FAILURE),
    model(&["write", "pwrite", "pwrite64", "send"], &[Descriptor, Reads(Argument(2)), Plain], COUNT_OR_FAILURE),
    model(&["lseek", "lseek64", "isatty", "writev", "posix_fadvise", "posix_fallocate"], &[Descriptor], Any),
    model(&["fsync", "fdatasync", "ftruncate", "ftruncate64", "fchmod", "fchown", "fchdir"], &[Descriptor], STATUS),
    model(&["bind", "connect", "listen", "shutdown", "setsockopt", "futimens"], &[Descriptor], STATUS),
    model(&["fstat", "fstat64", "fstatfs", "fstatvfs", "tcgetattr"], &[Descriptor, Output], STATUS),
    model(&["getsockname", "getpeername"], &[Descriptor, Output, Output], STATUS),
    model(&["getsockopt"], &[Descriptor, Plain, Plain, Output, Output], STATUS),
    model(&["pipe", "pipe2"], &[Output], STATUS),
    // Streams and directories
    model(&["fdopen"], &[Kept, String], Open(Family::Stream)),
    model(&["popen"], &[String, String], Open(Family::Pipe)),
    model(&["pclose"], &[Plain], Release(Family::Pipe)),
    model(&["flockfile", "funlockfile"], &[Stream], Any),
    model(&["dprintf"], &[Descriptor, PrintFormat], Any),
    model(&["opendir"], &[String], Open(Family::Directory)),
    model(&["fdopendir"], &[Kept], Open(Family::Directory)),
    model(&["closedir"], &[Plain], Release(Family::Directory)),
    model(&["readdir", "readdir64", "rewinddir", "fileno", "dirfd"], &[Stream], Any),
    // Paths
    model(&["stat", "stat64", "lstat", "lstat64", "statfs", "statvfs"], &[String, Output], STATUS),
    model(&["access", "chdir", "chmod", "chown", "mkdir", "rmdir", "unlink", "truncate", "utime"], &[String], STATUS),
    model(&["link", "symlink", "setenv"], &[String, String], STATUS),
    model(&["unsetenv"], &[String], STATUS),
    model(&["readlink"], &[String, Writes(Argument(2)), Plain], COUNT_OR_FAILURE),
    model(&["realpath"], &[String, OptionalOutput], AllocateIfNull(1)),
    model(&["getcwd"], &[OptionalOutput, Plain], AllocateIfNull(0)),
    model(&["fnmatch"], &[String, String], Any),
    // Users, hosts and libraries
    model(&["getpwnam", "getgrnam", "gethostbyname", "inet_addr", "if_nametoindex"], &[String], Any),
    model(&["getpwuid", "getgrgid", "dlerror"], &[], Any),
    model(&["dlsym"], &[Plain, String], Any),
    // Time and processes
    model(&["gettimeofday"], &[OptionalOutput, OptionalOutput], STATUS),
    model(&["clock_gettime", "getrlimit", "getrusage"], &[Plain, Output], STATUS),
    model(&["getpid", "getppid", "getuid", "geteuid", "getgid", "getegid", "umask", "sysconf"], &[], Any),
    model(&["htons", "htonl", "ntohs", "ntohl"], &[], Any),
    model(&["syslog"], &[Plain, PrintFormat], Any),
];
