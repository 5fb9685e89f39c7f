//! Which header declares a name of the C or POSIX library.

/// The header to include for `name`, without its angle brackets.
pub fn header_of(name: &str) -> Option<&'static str> {
    listing_header(name).or_else(|| sized_integer_header(name)).or_else(|| float_variant_header(name))
}

fn listing_header(name: &str) -> Option<&'static str> {
    HEADERS.iter().find(|header| header.names.contains(&name)).map(|header| header.path)
}

/// For `sinf` and `sinl`, which are declared beside `sin`.
fn float_variant_header(name: &str) -> Option<&'static str> {
    let header = listing_header(name.strip_suffix(['f', 'l'])?)?;
    matches!(header, "math.h" | "complex.h").then_some(header)
}

/// For the families of names such as `uint_least8_t`, `INT32_MAX` and `PRIx64`.
fn sized_integer_header(name: &str) -> Option<&'static str> {
    let is_width = |text: &str| {
        let text = text.trim_start_matches('_').to_ascii_lowercase();
        let bits = text.strip_prefix("least").or(text.strip_prefix("fast")).unwrap_or(&text);
        matches!(bits, "8" | "16" | "32" | "64") || text == "ptr" || text == "max"
    };
    if let Some(conversion) = name.strip_prefix("PRI").or(name.strip_prefix("SCN")) {
        return is_width(conversion.strip_prefix(['d', 'i', 'o', 'u', 'x', 'X'])?).then_some("inttypes.h");
    }
    let (width, suffix) = name.rsplit_once('_')?;
    let prefixes = match suffix {
        "t" => ["int", "uint"],
        "MIN" | "MAX" | "C" => ["INT", "UINT"],
        _ => return None,
    };
    prefixes.iter().filter_map(|prefix| width.strip_prefix(prefix)).any(is_width).then_some("stdint.h")
}

struct Header {
    path: &'static str,
    names: &'static [&'static str],
}

#[rustfmt::skip]
const HEADERS: &[Header] = &[
    Header { path: "assert.h", names: &["assert", "static_assert"] },
    Header { path: "complex.h", names: &[
        "complex", "cabs", "carg", "cexp", "cimag", "clog", "conj", "cpow", "creal", "csqrt", "CMPLX",
    ] },
    Header { path: "ctype.h", names: &[
        "isalnum", "isalpha", "isblank", "iscntrl", "isdigit", "isgraph", "islower", "isprint", "ispunct", "isspace",
        "isupper", "isxdigit", "tolower", "toupper",
    ] },
    Header { path: "errno.h", names: &[
        "errno", "EACCES", "EAGAIN", "EBADF", "EBUSY", "EDOM", "EEXIST", "EILSEQ", "EINTR", "EINVAL", "EIO", "EISDIR",
        "ENOENT", "ENOMEM", "ENOSPC", "ENOSYS", "ENOTDIR", "EPERM", "EPIPE", "ERANGE", "ETIMEDOUT", "EWOULDBLOCK",
    ] },
    Header { path: "fenv.h", names: &["fenv_t", "feclearexcept", "fegetround", "fesetround", "fetestexcept"] },
    Header { path: "float.h", names: &[
        "DBL_DIG", "DBL_EPSILON", "DBL_MANT_DIG", "DBL_MAX", "DBL_MIN", "FLT_DIG", "FLT_EPSILON", "FLT_MANT_DIG",
        "FLT_MAX", "FLT_MIN", "FLT_RADIX", "LDBL_EPSILON", "LDBL_MAX", "LDBL_MIN",
    ] },
    Header { path: "inttypes.h", names: &["imaxabs", "imaxdiv", "strtoimax", "strtoumax"] },
    Header { path: "limits.h", names: &[
        "CHAR_BIT", "CHAR_MAX", "CHAR_MIN", "INT_MAX", "INT_MIN", "LLONG_MAX", "LLONG_MIN", "LONG_MAX", "LONG_MIN",
        "PATH_MAX", "SCHAR_MAX", "SCHAR_MIN", "SHRT_MAX", "SHRT_MIN", "UCHAR_MAX", "UINT_MAX", "ULLONG_MAX",
        "ULONG_MAX", "USHRT_MAX",
    ] },
    Header { path: "locale.h", names: &["LC_ALL", "LC_CTYPE", "LC_NUMERIC", "localeconv", "setlocale"] },
    Header { path: "math.h", names: &[
        "HUGE_VAL", "INFINITY", "M_E", "M_PI", "NAN", "acos", "acosh", "asin", "asinh", "atan", "atan2", "atanh",
        "cbrt", "ceil", "copysign", "cos", "cosh", "erf", "exp", "exp2", "expm1", "fabs", "floor", "fma", "fmax",
        "fmin", "fmod", "fpclassify", "frexp", "hypot", "isfinite", "isinf", "isnan", "ldexp", "lgamma", "llround",
        "log", "log10", "log1p", "log2", "lrint", "lround", "modf", "nearbyint", "nextafter", "pow", "remainder",
        "rint", "round", "signbit", "sin", "sinh", "sqrt", "tan", "tanh", "tgamma", "trunc",
    ] },
    Header { path: "setjmp.h", names: &["jmp_buf", "longjmp", "setjmp", "sigjmp_buf"] },
    Header { path: "signal.h", names: &[
        "SIGABRT", "SIGFPE", "SIGILL", "SIGINT", "SIGKILL", "SIGPIPE", "SIGSEGV", "SIGTERM", "SIG_DFL", "SIG_ERR",
        "SIG_IGN", "kill", "raise", "sig_atomic_t", "sigaction", "sigemptyset", "signal", "sigset_t",
    ] },
    Header { path: "stdalign.h", names: &["alignas", "alignof"] },
    Header { path: "stdarg.h", names: &["va_arg", "va_copy", "va_end", "va_list", "va_start"] },
    Header { path: "stdatomic.h", names: &[
        "atomic_bool", "atomic_compare_exchange_strong", "atomic_compare_exchange_weak", "atomic_exchange",
        "atomic_fetch_add", "atomic_fetch_sub", "atomic_flag", "atomic_init", "atomic_int", "atomic_load",
        "atomic_long", "atomic_size_t", "atomic_store", "atomic_uint", "memory_order", "memory_order_acquire",
        "memory_order_relaxed", "memory_order_release", "memory_order_seq_cst",
    ] },
    Header { path: "stdbool.h", names: &["bool", "false", "true"] },
    Header { path: "stdckdint.h", names: &["ckd_add", "ckd_mul", "ckd_sub"] },
    Header { path: "stddef.h", names: &[
        "NULL", "max_align_t", "nullptr_t", "offsetof", "ptrdiff_t", "size_t", "unreachable", "wchar_t",
    ] },
    Header { path: "stdint.h", names: &["PTRDIFF_MAX", "PTRDIFF_MIN", "SIZE_MAX"] },
    Header { path: "stdio.h", names: &[
        "BUFSIZ", "EOF", "FILE", "FILENAME_MAX", "SEEK_CUR", "SEEK_END", "SEEK_SET", "clearerr", "fclose", "fdopen",
        "feof", "ferror", "fflush", "fgetc", "fgetpos", "fgets", "fileno", "fopen", "fpos_t", "fprintf", "fputc",
        "fputs", "fread", "freopen", "fscanf", "fseek", "fsetpos", "ftell", "fwrite", "getc", "getchar", "getline",
        "pclose", "perror", "popen", "printf", "putc", "putchar", "puts", "remove", "rename", "rewind", "scanf",
        "setbuf", "setvbuf", "snprintf", "sprintf", "sscanf", "stderr", "stdin", "stdout", "tmpfile", "ungetc",
        "vfprintf", "vprintf", "vsnprintf", "vsprintf", "vsscanf",
    ] },
    Header { path: "stdlib.h", names: &[
        "EXIT_FAILURE", "EXIT_SUCCESS", "RAND_MAX", "_Exit", "abort", "abs", "aligned_alloc", "atexit", "atof", "atoi",
        "atol", "atoll", "bsearch", "calloc", "div", "div_t", "exit", "free", "getenv", "labs", "ldiv", "ldiv_t",
        "llabs", "malloc", "mbstowcs", "mkstemp", "qsort", "rand", "realloc", "realpath", "setenv", "srand", "strtod",
        "strtof", "strtol", "strtold", "strtoll", "strtoul", "strtoull", "system", "wcstombs",
    ] },
    Header { path: "stdnoreturn.h", names: &["noreturn"] },
    Header { path: "string.h", names: &[
        "memchr", "memcmp", "memcpy", "memmove", "memset", "strcat", "strchr", "strcmp", "strcoll", "strcpy", "strcspn",
        "strdup", "strerror", "strlen", "strncat", "strncmp", "strncpy", "strndup", "strnlen", "strpbrk", "strrchr",
        "strspn", "strstr", "strtok", "strtok_r", "strxfrm",
    ] },
    Header { path: "threads.h", names: &[
        "cnd_t", "mtx_init", "mtx_lock", "mtx_t", "mtx_unlock", "thrd_create", "thrd_join", "thrd_t", "thread_local",
    ] },
    Header { path: "time.h", names: &[
        "CLOCKS_PER_SEC", "CLOCK_MONOTONIC", "CLOCK_REALTIME", "asctime", "clock", "clock_gettime", "clock_t", "ctime",
        "difftime", "gmtime", "localtime", "mktime", "nanosleep", "strftime", "time", "time_t", "timespec_get",
    ] },
    Header { path: "uchar.h", names: &["char8_t", "char16_t", "char32_t"] },
    Header { path: "wchar.h", names: &[
        "WEOF", "mbrtowc", "mbstate_t", "swprintf", "wcrtomb", "wcscmp", "wcscpy", "wcslen", "wint_t", "wprintf",
    ] },
    Header { path: "wctype.h", names: &["iswalpha", "iswdigit", "iswspace", "towlower", "towupper"] },
    Header { path: "alloca.h", names: &["alloca"] },
    Header { path: "dirent.h", names: &["DIR", "closedir", "opendir", "readdir"] },
    Header { path: "fcntl.h", names: &[
        "O_APPEND", "O_CREAT", "O_EXCL", "O_NONBLOCK", "O_RDONLY", "O_RDWR", "O_TRUNC", "O_WRONLY", "fcntl", "open",
    ] },
    Header { path: "pthread.h", names: &[
        "PTHREAD_MUTEX_INITIALIZER", "pthread_attr_t", "pthread_cond_t", "pthread_create", "pthread_join",
        "pthread_mutex_init", "pthread_mutex_lock", "pthread_mutex_t", "pthread_mutex_unlock", "pthread_self",
        "pthread_t",
    ] },
    Header { path: "strings.h", names: &["strcasecmp", "strncasecmp"] },
    Header { path: "sys/mman.h", names: &["MAP_FAILED", "PROT_READ", "PROT_WRITE", "mmap", "munmap"] },
    Header { path: "sys/socket.h", names: &["AF_INET", "SOCK_STREAM", "socket", "socklen_t"] },
    Header { path: "sys/stat.h", names: &["S_ISDIR", "S_ISREG", "chmod", "fstat", "lstat", "mkdir", "stat"] },
    Header { path: "sys/types.h", names: &["gid_t", "mode_t", "off_t", "pid_t", "ssize_t", "uid_t"] },
    Header { path: "sys/wait.h", names: &["WEXITSTATUS", "WIFEXITED", "waitpid"] },
    Header { path: "unistd.h", names: &[
        "STDERR_FILENO", "STDIN_FILENO", "STDOUT_FILENO", "access", "chdir", "close", "dup", "dup2", "execv", "execvp",
        "fork", "getcwd", "getopt", "getpid", "isatty", "lseek", "optarg", "optind", "pipe", "read", "sleep", "unlink",
        "usleep", "write",
    ] },
];

#[cfg(test)]
mod tests {
    use super::header_of;

    #[test]
    fn knows_names_and_their_families() {
        for (name, header) in [
            ("printf", Some("stdio.h")),
            ("sqrtf", Some("math.h")),
            ("uint_least8_t", Some("stdint.h")),
            ("UINTPTR_MAX", Some("stdint.h")),
            ("PRIx64", Some("inttypes.h")),
            ("INT_MAX", Some("limits.h")),
            ("int24_t", None),
            ("freel", None),
        ] {
            assert_eq!(header_of(name), header, "{name}");
        }
    }
}
