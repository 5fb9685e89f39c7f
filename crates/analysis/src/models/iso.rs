//! The C library (C17 7), with the GNU and BSD functions that stand beside its own.

use super::Behavior::*;
use super::Parameter::*;
use super::Size::{Argument, Product};
use super::{Model, model};
use crate::domain::Family;

const INT_MAX: i64 = i32::MAX as i64;

pub(super) const MODELS: &[Model] = &[
    // <stdlib.h>
    model(&["malloc", "valloc"], &[Plain], Allocate(Argument(0))),
    model(&["aligned_alloc", "memalign"], &[Plain, Plain], Allocate(Argument(1))),
    model(&["calloc"], &[Plain, Plain], AllocateZeroed(Product(0, 1))),
    model(&["realloc"], &[Plain, Plain], Reallocate(Argument(1))),
    model(&["reallocarray"], &[Plain, Plain, Plain], Reallocate(Product(1, 2))),
    model(&["free", "free_sized", "free_aligned_sized"], &[Plain], Release(Family::Heap)),
    model(&["alloca", "alloca_with_align"], &[Plain], AllocateOnStack),
    model(&["malloc_usable_size", "malloc_size"], &[Plain], Any),
    model(&["atoi", "atol", "atoll", "atof", "getenv", "secure_getenv"], &[String], Any),
    model(&["strtol", "strtoll", "strtoul", "strtoull", "strtoimax", "strtoumax"], &[String, EndOfFirst], Any),
    model(&["strtod", "strtof", "strtold"], &[String, EndOfFirst], Any),
    model(&["rand", "random"], &[], Between(0, INT_MAX)),
    model(&["srand", "srandom", "abs", "labs", "llabs", "clock", "difftime", "system"], &[], Any),
    model(&["qsort"], &[Writes(Product(1, 2)), Plain, Plain, Plain], Compare { array: 0, comparator: 3 }),
    model(&["bsearch"], &[Plain, Kept, Plain, Plain, Plain], Compare { array: 1, comparator: 4 }),
    // <string.h>
    model(&["memcpy", "memmove", "__memcpy_chk", "__memmove_chk"], &[Plain, Plain, Plain], Copy),
    model(&["memset", "memset_explicit", "__memset_chk"], &[Plain, Plain, Plain], Fill),
    model(&["bzero", "explicit_bzero"], &[Writes(Argument(1)), Plain], Any),
    model(&["memcmp", "bcmp"], &[Reads(Argument(2)), Reads(Argument(2)), Plain], Any),
    model(&["memchr", "memrchr", "memmem"], &[Plain], Search),
    model(&["strlen"], &[String], Length),
    model(&["strnlen"], &[Plain], Between(0, INT_MAX)),
    model(&["strcpy", "__strcpy_chk"], &[Plain, String], CopyString),
    model(&["strcat", "__strcat_chk"], &[String, String], AppendString),
    model(&["stpcpy"], &[Output, String], WithinFirst),
    model(&["strncpy", "__strncpy_chk"], &[Writes(Argument(2)), Plain, Plain], First),
    model(&["strncat", "__strncat_chk"], &[Output, Plain, Plain], First),
    model(&["strlcpy", "strlcat"], &[WritesAtMost(Argument(2)), String, Plain], Between(0, INT_MAX)),
    model(&["strcmp", "strcasecmp", "strcoll"], &[String, String], Any),
    model(&["strncmp", "strncasecmp"], &[Plain, Plain], Any),
    model(&["strspn", "strcspn"], &[String, String], Between(0, INT_MAX)),
    model(&["strchr", "strrchr", "index", "rindex"], &[String], Search),
    model(&["strstr", "strcasestr", "strpbrk"], &[String, String], Search),
    model(&["strchrnul"], &[String], WithinFirst),
    model(&["strdup"], &[String], Duplicate),
    model(&["strndup", "wcsdup"], &[Plain], Open(Family::Heap)),
    model(&["strerror", "strsignal"], &[], Any),
    // <stdio.h>
    model(&["fopen", "fopen64"], &[String, String], Open(Family::Stream)),
    model(&["tmpfile", "tmpfile64"], &[], Open(Family::Stream)),
    model(&["fclose"], &[Plain], Release(Family::Stream)),
    model(&["printf"], &[PrintFormat], Any),
    model(&["fprintf"], &[Stream, PrintFormat], Any),
    model(&["sprintf"], &[Output, PrintFormat], Any),
    model(&["snprintf"], &[WritesAtMost(Argument(1)), Plain, PrintFormat], Any),
    model(&["asprintf"], &[Plain, PrintFormat], AllocateInto),
    model(&["vprintf"], &[String, Plain], Any),
    model(&["vfprintf"], &[Stream, String, Plain], Any),
    model(&["vsprintf"], &[Output, String, Plain], Any),
    model(&["vsnprintf"], &[WritesAtMost(Argument(1)), Plain, String, Plain], Any),
    model(&["vasprintf"], &[Plain, String, Plain], AllocateInto),
    model(&["scanf"], &[ScanFormat], Any),
    model(&["fscanf"], &[Stream, ScanFormat], Any),
    model(&["sscanf"], &[String, ScanFormat], Any),
    model(&["fread", "fread_unlocked"], &[Writes(Product(1, 2)), Plain, Plain, Stream], Any),
    model(&["fwrite", "fwrite_unlocked"], &[Reads(Product(1, 2)), Plain, Plain, Stream], Any),
    model(&["fgets", "fgets_unlocked"], &[Writes(Argument(1)), Plain, Stream], Search),
    model(&["fputs", "fputs_unlocked"], &[String, Stream], Any),
    model(&["fputc", "putc", "putc_unlocked", "ungetc"], &[Plain, Stream], Any),
    model(&["fgetc", "getc", "getc_unlocked"], &[Stream], Between(-1, 255)),
    model(&["feof", "ferror", "clearerr", "rewind", "ftell", "ftello", "fseek", "fseeko"], &[Stream], Any),
    model(&["puts", "remove"], &[String], Any),
    model(&["rename"], &[String, String], Any),
    model(&["fflush", "perror", "putchar", "getchar"], &[], Any),
    // <stdarg.h>
    model(&["va_start", "c23_va_start", "va_copy"], &[Plain], StartArguments),
    model(&["va_end"], &[Plain], EndArguments),
    // <time.h>
    model(&["time"], &[OptionalOutput], Any),
    model(&["mktime", "timegm"], &[Output], Any),
    model(&["strftime"], &[WritesAtMost(Argument(1)), Plain, String, Plain], Any),
    // <ctype.h>, <errno.h>, <math.h>
    model(&["isalnum", "isalpha", "isblank", "iscntrl", "isdigit", "isgraph", "islower", "isprint"], &[], Any),
    model(&["ispunct", "isspace", "isupper", "isxdigit", "tolower", "toupper"], &[], Any),
    model(
        &["__errno_location", "__error", "__ctype_b_loc", "__ctype_tolower_loc", "__ctype_toupper_loc"],
        &[],
        Internal,
    ),
    model(&["ceil", "floor", "round", "trunc", "fabs", "fmod", "sqrt", "pow", "exp", "log", "log2", "log10"], &[], Any),
    model(&["sin", "cos", "tan", "asin", "acos", "atan", "atan2", "ldexp", "lround", "llround", "llrint"], &[], Any),
    model(&["prefetch"], &[], Any),
];
