//! Every builtin that gcc or clang has on all our targets, and every library function that they know.

use super::Arithmetic::{Add, Multiply, Subtract};
use super::FormatKind::{Printf, Scanf, Strfmon, Strftime};
use super::SpecialBuiltin::*;
use super::row::Suffixes::*;
use super::row::{BuiltinFlags, Known, Row};
use crate::Standard;

const C89: Known = Known::Since(Standard::C89);
const C94: Known = Known::Since(Standard::C94);
const C99: Known = Known::Since(Standard::C99);
const C11: Known = Known::Since(Standard::C11);
const C23: Known = Known::Since(Standard::C23);
const C2Y: Known = Known::Since(Standard::C2y);
const GNU: Known = Known::Gnu;

const CONST: BuiltinFlags = BuiltinFlags::CONST;
const PURE: BuiltinFlags = BuiltinFlags::PURE;
const NORETURN: BuiltinFlags = BuiltinFlags::NORETURN;
const MUST_USE: BuiltinFlags = BuiltinFlags::WARN_UNUSED_RESULT;

const fn builtin(signature: &'static str, stems: &'static str) -> Row {
    Row::new(Known::Prefixed, "", signature, stems)
}

const fn of_gcc(signature: &'static str, stems: &'static str) -> Row {
    builtin(signature, stems).is(BuiltinFlags::GCC_ONLY)
}

const fn of_clang(signature: &'static str, stems: &'static str) -> Row {
    builtin(signature, stems).is(BuiltinFlags::CLANG_ONLY)
}

const fn bare_of_clang(signature: &'static str, stems: &'static str) -> Row {
    Row::new(Known::Bare, "", signature, stems).is(BuiltinFlags::CLANG_ONLY)
}

const fn atomic(signature: &'static str, stems: &'static str) -> Row {
    Row::new(Known::Bare, "", signature, stems)
}

const fn fortified(signature: &'static str, stems: &'static str) -> Row {
    Row::new(GNU, "", signature, stems)
}

const fn math(known: Known, signature: &'static str, stems: &'static str) -> Row {
    Row::new(known, "math.h", signature, stems).of(AllFloats)
}

const fn complex(known: Known, signature: &'static str, stems: &'static str) -> Row {
    Row::new(known, "complex.h", signature, stems).of(AllFloats).is(CONST)
}

const fn stdio(known: Known, signature: &'static str, stems: &'static str) -> Row {
    Row::new(known, "stdio.h", signature, stems)
}

const fn stdlib(known: Known, signature: &'static str, stems: &'static str) -> Row {
    Row::new(known, "stdlib.h", signature, stems)
}

const fn string(known: Known, signature: &'static str, stems: &'static str) -> Row {
    Row::new(known, "string.h", signature, stems)
}

const fn posix(header: &'static str, signature: &'static str, stems: &'static str) -> Row {
    Row::new(GNU, header, signature, stems)
}

const ATOMIC_FETCH_OP: &str =
    "__atomic_fetch_add __atomic_fetch_sub __atomic_fetch_and __atomic_fetch_nand __atomic_fetch_or __atomic_fetch_xor";
const ATOMIC_OP_FETCH: &str =
    "__atomic_add_fetch __atomic_sub_fetch __atomic_and_fetch __atomic_nand_fetch __atomic_or_fetch __atomic_xor_fetch";
const SYNC_MODIFY: &str = "__sync_fetch_and_add __sync_fetch_and_sub __sync_fetch_and_and __sync_fetch_and_nand \
    __sync_fetch_and_or __sync_fetch_and_xor __sync_lock_test_and_set";
const SYNC_OP_FETCH: &str = "__sync_add_and_fetch __sync_sub_and_fetch __sync_and_and_fetch __sync_nand_and_fetch \
    __sync_or_and_fetch __sync_xor_and_fetch";
const STDC_COUNTS: &str = "stdc_bit_width stdc_count_ones stdc_count_zeros stdc_first_leading_one \
    stdc_first_leading_zero stdc_first_trailing_one stdc_first_trailing_zero stdc_leading_ones stdc_leading_zeros \
    stdc_trailing_ones stdc_trailing_zeros";

#[rustfmt::skip]
pub(super) static ROWS: &[Row] = &[
    math(C89, "T(T)", "acos asin cosh exp log log10 sinh sqrt"),
    math(C89, "T(T)", "atan ceil cos fabs floor sin tan tanh").is(CONST),
    math(C89, "T(T, T)", "atan2 fmod pow"),
    math(C89, "T(T, int*)", "frexp"),
    math(C89, "T(T, int)", "ldexp"),
    math(C89, "T(T, T*)", "modf"),
    math(C99, "T(T)", "acosh atanh erfc exp2 expm1 lgamma log1p log2 logb tgamma"),
    math(C99, "T(T)", "asinh cbrt erf nearbyint rint round trunc").is(CONST),
    math(C99, "T(T, T)", "fdim hypot nextafter remainder"),
    math(C99, "T(T, T)", "copysign fmax fmin").is(CONST),
    math(C99, "T(T, T, T)", "fma").is(CONST),
    math(C99, "T(T, T, int*)", "remquo"),
    math(C99, "T(T, int)", "scalbn"),
    math(C99, "T(T, long)", "scalbln"),
    math(C99, "T(T, ldouble)", "nexttoward").of(Floats),
    math(C99, "T(const char*)", "nan").is(CONST).nonnull(&[1]),
    math(C99, "int(T)", "ilogb"),
    math(C99, "long(T)", "lrint lround"),
    math(C99, "llong(T)", "llrint llround"),
    math(C99, "int()", "isinf isnan").of(Single).is(CONST).special(FloatTest),
    math(C23, "T(T)", "acospi asinpi atanpi cospi sinpi tanpi"),
    math(C23, "T(T)", "exp10").of(Floats),
    math(C23, "T(T)", "roundeven").is(CONST),
    math(C23, "T(T, T)", "atan2pi").is(CONST),
    math(C23, "T(T)", "fabs").of(Decimals).is(CONST),
    math(C23, "T(const char*)", "nan").of(Decimals).is(CONST).nonnull(&[1]),
    math(GNU, "T(T)", "gamma j0 j1 pow10 significand y0 y1").of(Floats),
    math(GNU, "T(T, T)", "drem scalb").of(Floats),
    math(GNU, "T(int, T)", "jn yn").of(Floats),
    math(GNU, "T(T, int*)", "gamma lgamma").of(Reentrant),
    math(GNU, "void(T, T*, T*)", "sincos").of(Floats),
    math(GNU, "int()", "signbit").of(Single).is(CONST).special(FloatTest),
    math(GNU, "int(T)", "finite").of(Floats).is(CONST),
    math(GNU, "int(T)", "isinf isnan signbit").of(FloatAndLongDouble).is(CONST),
    math(GNU, "int(T)", "finite isinf isnan signbit").of(Decimals).is(CONST),

    complex(C99, "T(complex T)", "cabs carg"),
    complex(C99, "T(complex T)", "cimag creal").of(Floats),
    complex(C99, "complex T(complex T)", "cacos cacosh casin casinh catan catanh ccos ccosh cexp clog cproj"),
    complex(C99, "complex T(complex T)", "csin csinh csqrt ctan ctanh"),
    complex(C99, "complex T(complex T)", "conj").of(Floats),
    complex(C99, "complex T(complex T, complex T)", "cpow"),
    complex(GNU, "complex T(complex T)", "clog10").of(Floats),

    Row::new(C99, "fenv.h", "int(int)", "feclearexcept feraiseexcept fesetround fetestexcept"),
    Row::new(C99, "fenv.h", "int(void)", "fegetround").is(PURE),
    Row::new(C99, "fenv.h", "int(fenv_t*)", "fegetenv feholdexcept"),
    Row::new(C99, "fenv.h", "int(const fenv_t*)", "fesetenv feupdateenv"),
    Row::new(C99, "fenv.h", "int(fexcept_t*, int)", "fegetexceptflag"),
    Row::new(C99, "fenv.h", "int(const fexcept_t*, int)", "fesetexceptflag"),

    Row::new(C89, "ctype.h", "int(int)", "isdigit isxdigit").is(CONST),
    Row::new(C89, "ctype.h", "int(int)", "isalnum isalpha iscntrl isgraph islower isprint ispunct isspace").is(PURE),
    Row::new(C89, "ctype.h", "int(int)", "isupper tolower toupper").is(PURE),
    Row::new(C99, "ctype.h", "int(int)", "isblank").is(PURE),
    Row::new(GNU, "ctype.h", "int(int)", "isascii toascii").is(CONST),
    Row::new(C94, "wctype.h", "int(wint_t)", "iswalnum iswalpha iswcntrl iswdigit iswgraph iswlower").is(PURE),
    Row::new(C94, "wctype.h", "int(wint_t)", "iswprint iswpunct iswspace iswupper iswxdigit").is(PURE),
    Row::new(C99, "wctype.h", "int(wint_t)", "iswblank").is(PURE),
    Row::new(C94, "wctype.h", "wint_t(wint_t)", "towlower towupper").is(PURE),

    stdio(C89, "int(const char*, ...)", "printf").format(Printf, 1, 2),
    stdio(C89, "int(FILE*, const char*, ...)", "fprintf").format(Printf, 2, 3).nonnull(&[1]),
    stdio(C89, "int(char*, const char*, ...)", "sprintf").format(Printf, 2, 3).nonnull(&[1]),
    stdio(C99, "int(char*, size_t, const char*, ...)", "snprintf").format(Printf, 3, 4),
    stdio(C89, "int(const char*, va_list)", "vprintf").format(Printf, 1, 0),
    stdio(C89, "int(FILE*, const char*, va_list)", "vfprintf").format(Printf, 2, 0).nonnull(&[1]),
    stdio(C89, "int(char*, const char*, va_list)", "vsprintf").format(Printf, 2, 0).nonnull(&[1]),
    stdio(C99, "int(char*, size_t, const char*, va_list)", "vsnprintf").format(Printf, 3, 0),
    stdio(C89, "int(const char*, ...)", "scanf").format(Scanf, 1, 2),
    stdio(C89, "int(FILE*, const char*, ...)", "fscanf").format(Scanf, 2, 3),
    stdio(C89, "int(const char*, const char*, ...)", "sscanf").format(Scanf, 2, 3),
    stdio(C99, "int(const char*, va_list)", "vscanf").format(Scanf, 1, 0),
    stdio(C99, "int(FILE*, const char*, va_list)", "vfscanf").format(Scanf, 2, 0),
    stdio(C99, "int(const char*, const char*, va_list)", "vsscanf").format(Scanf, 2, 0),
    stdio(C89, "int(int)", "putchar"),
    stdio(C89, "int(int, FILE*)", "fputc putc").nonnull(&[2]),
    stdio(C89, "int(const char*)", "puts").nonnull(&[1]),
    stdio(C89, "int(const char*, FILE*)", "fputs").nonnull(&[1, 2]),
    stdio(C89, "size_t(const void*, size_t, size_t, FILE*)", "fwrite").nonnull(&[4]),
    stdio(GNU, "int(const char*, ...)", "printf_unlocked").format(Printf, 1, 2),
    stdio(GNU, "int(FILE*, const char*, ...)", "fprintf_unlocked").format(Printf, 2, 3).nonnull(&[1]),
    stdio(GNU, "int(int)", "putchar_unlocked"),
    stdio(GNU, "int(int, FILE*)", "fputc_unlocked putc_unlocked").nonnull(&[2]),
    stdio(GNU, "int(const char*)", "puts_unlocked").nonnull(&[1]),
    stdio(GNU, "int(const char*, FILE*)", "fputs_unlocked").nonnull(&[1, 2]),
    stdio(GNU, "size_t(const void*, size_t, size_t, FILE*)", "fwrite_unlocked").nonnull(&[4]),

    stdlib(C89, "void(void)", "abort").is(NORETURN),
    stdlib(C89, "void(int)", "exit").is(NORETURN),
    stdlib(C99, "void(int)", "_Exit").is(NORETURN),
    stdlib(C89, "int(int)", "abs").is(CONST),
    stdlib(C89, "long(long)", "labs").is(CONST),
    stdlib(C99, "llong(llong)", "llabs").is(CONST),
    stdlib(C2Y, "unsigned(int)", "uabs").is(CONST),
    stdlib(C2Y, "ulong(long)", "ulabs").is(CONST),
    stdlib(C2Y, "ullong(llong)", "ullabs").is(CONST),
    stdlib(C2Y, "uintmax_t(intmax_t)", "umaxabs").is(CONST),
    stdlib(C89, "void*(size_t)", "malloc").is(MUST_USE),
    stdlib(C89, "void*(size_t, size_t)", "calloc").is(MUST_USE),
    stdlib(C11, "void*(size_t, size_t)", "aligned_alloc").is(MUST_USE),
    stdlib(C89, "void*(void*, size_t)", "realloc").is(MUST_USE),
    stdlib(C89, "void(void*)", "free"),
    stdlib(GNU, "int(void**, size_t, size_t)", "posix_memalign").nonnull(&[1]),
    Row::new(C99, "inttypes.h", "intmax_t(intmax_t)", "imaxabs").is(CONST),
    Row::new(C89, "time.h", "size_t(char*, size_t, const char*, const tm*)", "strftime").format(Strftime, 3, 0),

    string(C89, "void*(void*, const void*, size_t)", "memcpy memmove"),
    string(GNU, "void*(void*, const void*, size_t)", "mempcpy"),
    string(C89, "void*(void*, int, size_t)", "memset"),
    string(C89, "void*(const void*, int, size_t)", "memchr").is(PURE),
    string(C89, "int(const void*, const void*, size_t)", "memcmp").is(PURE),
    string(C89, "char*(char*, const char*)", "strcat strcpy").nonnull(&[1, 2]),
    string(GNU, "char*(char*, const char*)", "stpcpy").nonnull(&[1, 2]),
    string(C89, "char*(char*, const char*, size_t)", "strncpy"),
    string(GNU, "char*(char*, const char*, size_t)", "stpncpy"),
    string(C89, "char*(char*, const char*, size_t)", "strncat").nonnull(&[1]),
    string(C89, "char*(const char*, int)", "strchr strrchr").is(PURE).nonnull(&[1]),
    string(C89, "char*(const char*, const char*)", "strpbrk strstr").is(PURE).nonnull(&[1, 2]),
    string(C89, "int(const char*, const char*)", "strcmp").is(PURE).nonnull(&[1, 2]),
    string(C89, "int(const char*, const char*, size_t)", "strncmp").is(PURE),
    string(C89, "size_t(const char*)", "strlen").is(PURE).nonnull(&[1]),
    string(GNU, "size_t(const char*, size_t)", "strnlen").is(PURE),
    string(C89, "size_t(const char*, const char*)", "strcspn strspn").is(PURE).nonnull(&[1, 2]),
    string(C23, "char*(const char*)", "strdup").is(MUST_USE).nonnull(&[1]),
    string(C23, "char*(const char*, size_t)", "strndup").is(MUST_USE),

    posix("alloca.h", "void*(size_t)", "alloca").is(MUST_USE).special(Alloca),
    posix("libintl.h", "char*(const char*)", "gettext").is(BuiltinFlags::FORMAT_ARG).nonnull(&[1]),
    posix("libintl.h", "char*(const char*, const char*)", "dgettext").is(BuiltinFlags::FORMAT_ARG).nonnull(&[2]),
    posix("libintl.h", "char*(const char*, const char*, int)", "dcgettext").is(BuiltinFlags::FORMAT_ARG).nonnull(&[2]),
    posix("monetary.h", "ssize_t(char*, size_t, const char*, ...)", "strfmon").format(Strfmon, 3, 4),
    posix("strings.h", "int(const void*, const void*, size_t)", "bcmp").is(PURE),
    posix("strings.h", "void(const void*, void*, size_t)", "bcopy"),
    posix("strings.h", "void(void*, size_t)", "bzero"),
    posix("strings.h", "int(T)", "ffs").of(IntsAndMax).is(CONST),
    posix("strings.h", "char*(const char*, int)", "index rindex").is(PURE).nonnull(&[1]),
    posix("strings.h", "int(const char*, const char*)", "strcasecmp").is(PURE).nonnull(&[1, 2]),
    posix("strings.h", "int(const char*, const char*, size_t)", "strncasecmp").is(PURE),
    posix("unistd.h", "void(int)", "_exit").is(NORETURN),
    posix("unistd.h", "int(void)", "fork"),
    posix("unistd.h", "int(const char*, const char*, ...)", "execl execle execlp").is(BuiltinFlags::SENTINEL),
    posix("unistd.h", "int(const char*, char*const*)", "execv execvp"),
    posix("unistd.h", "int(const char*, char*const*, char*const*)", "execve"),

    fortified("void*(void*, const void*, size_t, size_t)", "__memcpy_chk __memmove_chk __mempcpy_chk"),
    fortified("void*(void*, int, size_t, size_t)", "__memset_chk"),
    fortified("char*(char*, const char*, size_t)", "__stpcpy_chk __strcat_chk __strcpy_chk").nonnull(&[1, 2]),
    fortified("char*(char*, const char*, size_t, size_t)", "__stpncpy_chk __strncpy_chk"),
    fortified("char*(char*, const char*, size_t, size_t)", "__strncat_chk").nonnull(&[1]),
    fortified("int(int, const char*, ...)", "__printf_chk").format(Printf, 2, 3),
    fortified("int(FILE*, int, const char*, ...)", "__fprintf_chk").format(Printf, 3, 4).nonnull(&[1]),
    fortified("int(char*, int, size_t, const char*, ...)", "__sprintf_chk").format(Printf, 4, 5).nonnull(&[1]),
    fortified("int(char*, size_t, int, size_t, const char*, ...)", "__snprintf_chk").format(Printf, 5, 6),
    fortified("int(int, const char*, va_list)", "__vprintf_chk").format(Printf, 2, 0),
    fortified("int(FILE*, int, const char*, va_list)", "__vfprintf_chk").format(Printf, 3, 0).nonnull(&[1]),
    fortified("int(char*, int, size_t, const char*, va_list)", "__vsprintf_chk").format(Printf, 4, 0).nonnull(&[1]),
    fortified("int(char*, size_t, int, size_t, const char*, va_list)", "__vsnprintf_chk").format(Printf, 5, 0),
    Row::new(GNU, "", "void(void*, void*)", "__clear_cache"),

    builtin("T(void)", "huge_val inf").of(AllFloats).is(CONST),
    builtin("T(void)", "huge_val inf").of(Quad).is(CONST),
    builtin("T(void)", "inf").of(Decimals).is(CONST),
    builtin("T(const char*)", "nans").of(AllFloats).is(CONST).nonnull(&[1]),
    builtin("T(const char*)", "nans").of(Decimals).is(CONST).nonnull(&[1]),
    builtin("T(const char*)", "nan nans").of(Quad).is(CONST),
    builtin("T(T)", "fabs").of(Quad).is(CONST),
    builtin("T(T, T)", "copysign").of(Quad).is(CONST),
    builtin("T(T, int)", "powi").of(Floats).is(CONST),
    builtin("complex T(T)", "cexpi").of(Floats).is(CONST),
    builtin("int(T)", "iceil ifloor").of(Floats).is(CONST),
    builtin("int(T)", "irint iround").of(Floats),
    builtin("long(T)", "lceil lfloor").of(Floats).is(CONST),
    builtin("llong(T)", "llceil llfloor").of(Floats).is(CONST),
    builtin("int()", "isfinite isinf_sign isnormal issignaling").is(CONST).special(FloatTest),
    builtin("int()", "isgreater isgreaterequal isless islessequal").is(CONST).special(FloatComparison),
    builtin("int()", "islessgreater isunordered iseqsig").is(CONST).special(FloatComparison),
    builtin("int(int, int, int, int, int, ...)", "fpclassify").is(CONST).special(Fpclassify),
    builtin("void()", "complex").is(CONST).special(Complex),
    of_gcc("void()", "tgmath").special(Tgmath),
    of_gcc("void()", "assoc_barrier").is(CONST).special(AssocBarrier),
    of_gcc("void()", "shuffle").is(CONST).special(Shuffle),
    builtin("void()", "shufflevector").is(CONST).special(Shufflevector),

    builtin("int(U)", "clz ctz parity popcount").of(IntsAndMax).is(CONST),
    builtin("int(T)", "clrsb").of(IntsAndMax).is(CONST),
    builtin("T(T)", "bswap").of(Bits).is(CONST),
    builtin("int()", "clzg ctzg").is(CONST).special(CountZeros),
    builtin("int()", "parityg popcountg").is(CONST).special(CountUnsigned),
    of_gcc("int()", "clrsbg ffsg").is(CONST).special(CountSigned),
    of_gcc("unsigned()", STDC_COUNTS).is(CONST).special(StdcCount),
    of_gcc("bool()", "stdc_has_single_bit").is(CONST).special(StdcHasSingleBit),
    of_gcc("void()", "stdc_bit_ceil stdc_bit_floor").is(CONST).special(StdcRound),
    of_gcc("void()", "stdc_rotate_left stdc_rotate_right").is(CONST).special(StdcRotate),
    of_gcc("u8(u8, u8, u64)", "crc8_data8 rev_crc8_data8").is(CONST),
    of_gcc("u16(u16, u8, u64)", "crc16_data8 rev_crc16_data8").is(CONST),
    of_gcc("u16(u16, u16, u64)", "crc16_data16 rev_crc16_data16").is(CONST),
    of_gcc("u32(u32, u8, u64)", "crc32_data8 rev_crc32_data8").is(CONST),
    of_gcc("u32(u32, u16, u64)", "crc32_data16 rev_crc32_data16").is(CONST),
    of_gcc("u32(u32, u32, u64)", "crc32_data32 rev_crc32_data32").is(CONST),
    of_gcc("u64(u64, u8, u64)", "crc64_data8 rev_crc64_data8").is(CONST),
    of_gcc("u64(u64, u16, u64)", "crc64_data16 rev_crc64_data16").is(CONST),
    of_gcc("u64(u64, u32, u64)", "crc64_data32 rev_crc64_data32").is(CONST),
    of_gcc("u64(u64, u64, u64)", "crc64_data64 rev_crc64_data64").is(CONST),

    builtin("bool()", "add_overflow").nonnull(&[3]).special(Overflow(Add)),
    builtin("bool()", "sub_overflow").nonnull(&[3]).special(Overflow(Subtract)),
    builtin("bool()", "mul_overflow").nonnull(&[3]).special(Overflow(Multiply)),
    of_gcc("bool()", "add_overflow_p").is(CONST).special(OverflowPredicate(Add)),
    of_gcc("bool()", "sub_overflow_p").is(CONST).special(OverflowPredicate(Subtract)),
    of_gcc("bool()", "mul_overflow_p").is(CONST).special(OverflowPredicate(Multiply)),
    builtin("bool(T, T, T*)", "sadd ssub smul").of(OverflowInts).nonnull(&[3]),
    builtin("bool(U, U, U*)", "uadd usub umul").of(OverflowInts).nonnull(&[3]),
    builtin("U(U, U, U, U*)", "addc subc").of(Ints).nonnull(&[4]),

    builtin("void(va_list, ...)", "va_start").special(VaStart),
    builtin("void(va_list, ...)", "c23_va_start").special(C23VaStart),
    builtin("void(va_list)", "va_end").special(VaEnd),
    builtin("void(va_list, va_list)", "va_copy").special(VaCopy),
    of_gcc("int(void)", "va_arg_pack va_arg_pack_len").is(PURE).special(VaArgPack),
    of_gcc("void*()", "next_arg").special(NextArg),
    of_gcc("void*()", "aggregate_incoming_address apply_args saveregs"),
    of_gcc("void*(function*, void*, size_t)", "apply"),
    of_gcc("void(void*)", "return").is(NORETURN),

    builtin("int()", "constant_p").is(CONST).special(ConstantP),
    builtin("int()", "classify_type").special(ClassifyType),
    builtin("long(long, long)", "expect").is(CONST).special(Expect),
    builtin("long(long, long, double)", "expect_with_probability").is(CONST).special(Expect),
    builtin("size_t(const void*, int)", "object_size").is(CONST).special(ObjectSize),
    builtin("size_t(const void*, int)", "dynamic_object_size").is(PURE).special(ObjectSize),
    builtin("int(void)", "LINE").special(Line),
    builtin("const char*(void)", "FILE").special(File),
    builtin("const char*(void)", "FUNCTION").special(Function),
    builtin("void(void)", "unreachable").is(NORETURN).is(CONST).special(Unreachable),
    builtin("void(void)", "trap").is(NORETURN).special(Trap),
    builtin("void*(const void*, size_t, ...)", "assume_aligned").is(CONST).special(AssumeAligned),
    builtin("void(const void*, ...)", "prefetch").special(Prefetch),
    builtin("void()", "call_with_static_chain").special(CallWithStaticChain),
    of_gcc("void()", "clear_padding").nonnull(&[1]).special(ClearPadding),
    of_gcc("void()", "speculation_safe_value").special(SpeculationSafeValue),
    builtin("void*()", "counted_by_ref").is(CONST).special(CountedByRef),
    builtin("int(void)", "cpu_init").is(BuiltinFlags::X86_ONLY),
    builtin("ullong(void)", "ia32_rdtsc").is(BuiltinFlags::X86_ONLY),
    builtin("ullong(unsigned*)", "ia32_rdtscp").is(BuiltinFlags::X86_ONLY),
    builtin("ullong(int)", "ia32_rdpmc").is(BuiltinFlags::X86_ONLY),
    builtin("void(void)", "ia32_pause ia32_lfence ia32_mfence ia32_sfence").is(BuiltinFlags::X86_ONLY),
    builtin("void(const void*)", "ia32_clflush").is(BuiltinFlags::X86_ONLY),
    builtin("unsigned(void)", "ia32_stmxcsr").is(BuiltinFlags::X86_ONLY),
    builtin("void(unsigned)", "ia32_ldmxcsr").is(BuiltinFlags::X86_ONLY),
    builtin("int(int)", "ia32_bsrsi").is(BuiltinFlags::X86_ONLY),
    builtin("unsigned(unsigned, u8)", "ia32_crc32qi").is(BuiltinFlags::X86_ONLY),
    builtin("unsigned(unsigned, u16)", "ia32_crc32hi").is(BuiltinFlags::X86_ONLY),
    builtin("unsigned(unsigned, unsigned)", "ia32_crc32si").is(BuiltinFlags::X86_ONLY),
    builtin("ullong(ullong, ullong)", "ia32_crc32di").is(BuiltinFlags::X86_ONLY),
    builtin("int(const char*)", "cpu_is cpu_supports").is(BuiltinFlags::X86_ONLY).is(CONST).special(CpuTest),

    builtin("void*(size_t, size_t)", "alloca_with_align").special(AllocaWithAlign),
    of_gcc("void*(size_t, size_t, size_t)", "alloca_with_align_and_max").special(AllocaWithAlign),
    builtin("void*(unsigned)", "frame_address return_address").special(FrameAddress),
    builtin("void*(void*)", "extract_return_addr frob_return_addr"),
    builtin("void*(void)", "dwarf_cfa stack_address stack_save"),
    builtin("void*(void)", "thread_pointer").is(CONST),
    builtin("void(void*)", "init_dwarf_reg_size_table set_thread_pointer stack_restore"),
    builtin("void(void)", "unwind_init"),
    builtin("unsigned(void)", "dwarf_sp_column"),
    builtin("int(int)", "eh_return_data_regno"),
    builtin("void(ssize_t, void*)", "eh_return").is(NORETURN),
    builtin("size_t(void*)", "extend_pointer").is(CONST),
    builtin("int(void*)", "setjmp").is(BuiltinFlags::RETURNS_TWICE),
    builtin("void(void*, int)", "longjmp").is(NORETURN).special(Longjmp),

    atomic("void()", "__atomic_load").special(AtomicLoad),
    atomic("void()", "__atomic_store").special(AtomicStore),
    atomic("void()", "__atomic_exchange").special(AtomicExchange),
    atomic("bool()", "__atomic_compare_exchange").special(AtomicCompareExchange),
    atomic("void()", "__atomic_load_n").special(AtomicLoadN),
    atomic("void()", "__atomic_store_n").special(AtomicStoreN),
    atomic("void()", "__atomic_exchange_n").special(AtomicExchangeN),
    atomic("bool()", "__atomic_compare_exchange_n").special(AtomicCompareExchangeN),
    atomic("void()", ATOMIC_FETCH_OP).special(AtomicModify),
    atomic("void()", ATOMIC_OP_FETCH).special(AtomicModify),
    atomic("T(const volatile void*, int)", "__atomic_load").of(Bytes),
    atomic("void(volatile void*, T, int)", "__atomic_store").of(Bytes),
    atomic("T(volatile void*, T, int)", "__atomic_exchange").of(Bytes),
    atomic("T(volatile void*, T, int)", ATOMIC_FETCH_OP).of(Bytes),
    atomic("T(volatile void*, T, int)", ATOMIC_OP_FETCH).of(Bytes),
    atomic("bool(volatile void*, void*, T, bool, int, int)", "__atomic_compare_exchange").of(Bytes),
    atomic("bool(size_t, const volatile void*)", "__atomic_always_lock_free").is(CONST).special(AtomicLockFree),
    atomic("bool(size_t, const volatile void*)", "__atomic_is_lock_free").is(CONST).special(AtomicLockFree),
    atomic("bool(volatile void*, int)", "__atomic_test_and_set"),
    atomic("void(volatile void*, int)", "__atomic_clear"),
    atomic("void(int)", "__atomic_thread_fence __atomic_signal_fence __atomic_feraiseexcept"),

    atomic("void()", SYNC_MODIFY).special(SyncModify),
    atomic("void()", SYNC_OP_FETCH).special(SyncModify),
    atomic("bool()", "__sync_bool_compare_and_swap").special(SyncBoolCompareAndSwap),
    atomic("void()", "__sync_val_compare_and_swap").special(SyncValCompareAndSwap),
    atomic("void()", "__sync_lock_release").special(SyncLockRelease),
    atomic("T(volatile void*, T)", SYNC_MODIFY).of(Bytes),
    atomic("T(volatile void*, T)", SYNC_OP_FETCH).of(Bytes),
    atomic("bool(volatile void*, T, T)", "__sync_bool_compare_and_swap").of(Bytes),
    atomic("T(volatile void*, T, T)", "__sync_val_compare_and_swap").of(Bytes),
    atomic("void(volatile void*)", "__sync_lock_release").of(Bytes),
    atomic("void(void)", "__sync_synchronize"),

    of_clang("void(bool)", "assume"),
    of_clang("void(void)", "debugtrap"),
    of_clang("void(const char*, const char*)", "verbose_trap").is(NORETURN),
    of_clang("long(long)", "unpredictable").is(CONST),
    of_clang("bool(const char*)", "allow_runtime_check"),
    of_clang("void(const volatile void*, const volatile void*)", "assume_separate_storage"),
    of_clang("bool()", "available"),
    of_clang("u64(void)", "readcyclecounter readsteadycounter"),
    of_clang("int(void)", "flt_rounds"),
    of_clang("int(void)", "COLUMN").special(Column),
    of_clang("void(int)", "set_flt_rounds"),
    of_clang("const char*(void)", "FILE_NAME"),
    of_clang("T(T)", "bitreverse").of(WordBits).is(CONST),
    of_clang("T(T, T)", "rotateleft rotateright").of(WordBits).is(CONST),
    of_clang("int(u16)", "clzs ctzs").is(CONST),
    of_clang("u8(u8, u8, u8, u8*)", "addcb subcb"),
    of_clang("u16(u16, u16, u16, u16*)", "addcs subcs"),
    of_clang("T(T)", "canonicalize").of(Floats).is(CONST),
    of_clang("int()", "issubnormal iszero").is(CONST).special(FloatTest),
    of_clang("int()", "isfpclass").is(CONST),
    of_clang("bool()", "is_aligned").is(CONST),
    of_clang("void*(size_t)", "alloca_uninitialized").special(Alloca),
    of_clang("void(void*, const void*, size_t)", "memcpy_inline"),
    of_clang("void(void*, int, size_t)", "memset_inline"),
    of_clang("char*(const char*, int, size_t)", "char_memchr").is(PURE),
    of_clang("size_t(char*, const char*, size_t, size_t)", "__strlcat_chk __strlcpy_chk"),
    of_clang("void*(void*, const void*, int, size_t, size_t)", "__memccpy_chk"),
    of_clang("size_t(const wchar_t*)", "wcslen").is(PURE),
    of_clang("wchar_t*(const wchar_t*, wchar_t)", "wcschr").is(PURE),
    of_clang("int(const wchar_t*, const wchar_t*)", "wcscmp").is(PURE),
    of_clang("int(const wchar_t*, const wchar_t*, size_t)", "wcsncmp wmemcmp").is(PURE),
    of_clang("wchar_t*(const wchar_t*, wchar_t, size_t)", "wmemchr").is(PURE),
    of_clang("wchar_t*(wchar_t*, const wchar_t*, size_t)", "wmemcpy wmemmove"),
    of_clang("void*()", "function_start"),
    of_clang("void()", "dump_struct nontemporal_store"),
    of_clang("size_t(const char*, ...)", "os_log_format_buffer_size"),
    of_clang("void*(void*, const char*, ...)", "os_log_format"),
    of_clang("unsigned()", "preserve_field_info preserve_type_info"),
    of_clang("u64()", "btf_type_id preserve_enum_value"),
    of_clang("void()", "nontemporal_load").special(NontemporalLoad),
    of_clang("size_t()", "vectorelements").special(VectorElements),
    of_clang("const void*(const char*)", "__CFStringMakeConstantString").special(ConstantString),
    of_clang("void()", "align_down align_up annotation nondeterministic_value").special(LikeFirstOperand),
    of_clang("void()", "preserve_access_index").special(LikeFirstOperand),
    of_clang("void()", "elementwise_abs elementwise_add_sat elementwise_sub_sat").special(LikeFirstOperand),
    of_clang("void()", "elementwise_bitreverse elementwise_popcount elementwise_fshl").special(LikeFirstOperand),
    of_clang("void()", "elementwise_fshr elementwise_clzg elementwise_ctzg").special(LikeFirstOperand),
    of_clang("void()", "elementwise_max elementwise_min elementwise_copysign").special(LikeFirstOperand),
    of_clang("void()", "elementwise_ceil elementwise_floor elementwise_trunc").special(LikeFirstOperand),
    of_clang("void()", "elementwise_round elementwise_roundeven elementwise_rint").special(LikeFirstOperand),
    of_clang("void()", "elementwise_nearbyint elementwise_canonicalize elementwise_fma").special(LikeFirstOperand),
    of_clang("void()", "elementwise_sqrt elementwise_pow elementwise_exp elementwise_exp2").special(LikeFirstOperand),
    of_clang("void()", "elementwise_log elementwise_log2 elementwise_log10").special(LikeFirstOperand),
    of_clang("void()", "elementwise_sin elementwise_cos elementwise_tan").special(LikeFirstOperand),
    of_clang("void()", "elementwise_asin elementwise_acos elementwise_atan").special(LikeFirstOperand),
    of_clang("void()", "elementwise_sinh elementwise_cosh elementwise_tanh").special(LikeFirstOperand),
    of_clang("void()", "reduce_add reduce_mul reduce_and reduce_or reduce_xor reduce_max reduce_min").special(Reduce),
    bare_of_clang("void()", "__arithmetic_fence").special(LikeFirstOperand),
    bare_of_clang("ullong(void)", "__rdtsc").is(BuiltinFlags::X86_ONLY),

    bare_of_clang("void()", "__c11_atomic_init __c11_atomic_load __c11_atomic_store").special(C11Atomic),
    bare_of_clang("void()", "__c11_atomic_exchange __c11_atomic_fetch_add __c11_atomic_fetch_sub").special(C11Atomic),
    bare_of_clang("void()", "__c11_atomic_fetch_and __c11_atomic_fetch_or __c11_atomic_fetch_xor").special(C11Atomic),
    bare_of_clang("void()", "__c11_atomic_fetch_nand __c11_atomic_fetch_max __c11_atomic_fetch_min").special(C11Atomic),
    bare_of_clang("bool()", "__c11_atomic_compare_exchange_strong").special(C11Atomic),
    bare_of_clang("bool()", "__c11_atomic_compare_exchange_weak").special(C11Atomic),
    bare_of_clang("bool(size_t)", "__c11_atomic_is_lock_free").special(AtomicLockFree),
    bare_of_clang("void(int)", "__c11_atomic_thread_fence __c11_atomic_signal_fence"),
    bare_of_clang("void()", "__atomic_fetch_max __atomic_fetch_min").special(AtomicModify),
    bare_of_clang("void()", "__atomic_max_fetch __atomic_min_fetch").special(AtomicModify),
    bare_of_clang("void()", "__sync_swap __sync_fetch_and_max __sync_fetch_and_min").special(SyncModify),
    bare_of_clang("void()", "__sync_fetch_and_umax __sync_fetch_and_umin").special(SyncModify),
];
