//! Each target against its real compilers and its real C library.

use std::fmt::Write;

use fastrand::Rng;

use crate::sandbox::Sandbox;

/// ctyck's triple, the gcc for it, and the flags that both get.
const TARGETS: &[(&str, &str, &str)] = &[
    ("x86_64-linux-gnu", "x86_64-linux-gnu-gcc", ""),
    ("x86_64-linux-gnu", "x86_64-linux-gnu-gcc", "-m32"),
    ("x86_64-w64-mingw32", "x86_64-w64-mingw32-gcc", ""),
    ("aarch64-linux-gnu", "aarch64-linux-gnu-gcc", ""),
    ("arm-linux-gnueabihf", "arm-linux-gnueabihf-gcc", ""),
    ("arm-none-eabi", "arm-none-eabi-gcc", "-mcpu=cortex-m4 -mthumb"),
    ("riscv64-linux-gnu", "riscv64-linux-gnu-gcc", ""),
    ("riscv64-unknown-elf", "riscv64-unknown-elf-gcc", "-march=rv32imac -mabi=ilp32"),
    ("avr", "avr-gcc", "-mmcu=atmega328p"),
    ("x86_64-linux-gnu", "x86_64-linux-gnu-gcc", "-mx32"),
    ("x86_64-linux-gnu", "x86_64-linux-gnu-gcc", "-m32 -malign-double -mlong-double-64"),
    ("i686-w64-mingw32", "i686-w64-mingw32-gcc", ""),
    ("aarch64-linux-gnu", "aarch64-linux-gnu-gcc", "-mabi=ilp32 -mbig-endian"),
    ("powerpc-linux-gnu", "powerpc-linux-gnu-gcc", ""),
    ("mips-linux-gnu", "mips-linux-gnu-gcc", ""),
    ("mips-linux-gnu", "mips-linux-gnu-gcc", "-mabi=n32 -march=mips64r2"),
    ("mips-linux-gnu", "mips-linux-gnu-gcc", "-mabi=64 -march=mips64r2 -EL"),
    ("s390x-linux-gnu", "s390x-linux-gnu-gcc", ""),
    ("xtensa-lx106-elf", "xtensa-lx106-elf-gcc", ""),
];

const CLANG_TARGETS: &str = "x86_64-linux-gnu i686-linux-gnu x86_64-linux-gnux32 i386-elf x86_64-elf aarch64-linux-gnu
    aarch64_be-linux-gnu arm-linux-gnueabihf thumbv7em-none-eabi armebv7r-none-eabi riscv64-linux-gnu riscv32-unknown-elf
    x86_64-apple-macosx arm64-apple-macosx arm64-apple-ios x86_64-unknown-freebsd i386-unknown-freebsd
    aarch64-unknown-netbsd x86_64-unknown-openbsd aarch64-linux-android x86_64-linux-android i686-linux-android
    armv7a-linux-androideabi wasm32-wasi wasm64-unknown-unknown wasm32-unknown-emscripten powerpc-linux-gnu
    powerpc64-linux-gnu powerpc64le-linux-gnu mipsel-linux-gnu mips64el-linux-gnuabi64 s390x-linux-gnu
    loongarch64-linux-gnu msp430-elf bpf";

/// ctyck knows nothing of these but their macros.
const LEARNT_TARGETS: [&str; 2] = ["sparc64-linux-gnu", "hexagon-unknown-elf"];

/// Each with the widest bit-field that it can have on every target.
const INTEGERS: &[(&str, u32)] =
    &[("_Bool", 1), ("char", 8), ("short", 16), ("unsigned", 16), ("long", 32), ("long long", 64)];
const SCALARS: &[&str] =
    &["float", "double", "long double", "void *", "_Complex float", "_Complex double", "__WCHAR_TYPE__"];
/// Where clang and gcc disagree, and gcc is right.
const AS_IN_GCC: &[&str] = &[
    "enum small",
    "enum wide",
    "__builtin_va_list",
    "_Atomic long long",
    "_Atomic double",
    "_Atomic struct three",
    "_Atomic struct eight",
    "_Atomic _Complex double",
    "vector16",
    "lowered",
    "raised",
];
const PRELUDE: &str = "enum small { SMALL = 200 }; enum wide { WIDE = 70000 };
struct three { char c[3]; }; struct eight { short s[4]; };
#ifdef __MINGW32__
#define PACKED_BITS
#else
#define PACKED_BITS packed
#endif
#ifdef __AVR__
typedef short vector16[8];
#else
typedef short vector16 __attribute__((vector_size(16)));
#endif
typedef long lowered __attribute__((aligned(2))); typedef struct { char c; } __attribute__((aligned(8))) raised;
";

/// Random records, and constant expressions about their layout.
fn records(seed: u64, as_in_gcc: bool) -> (String, Vec<String>) {
    let mut random = Rng::with_seed(seed);
    let (mut text, mut facts) = (PRELUDE.to_owned(), Vec::new());
    let mut types = Vec::from_iter(INTEGERS.iter().map(|(name, _)| name).chain(SCALARS).map(|name| name.to_string()));
    types.extend(AS_IN_GCC.iter().filter(|_| as_in_gcc).map(|name| name.to_string()));
    let basic = types.len();
    for number in 0..300 {
        let record = format!("{} r{number}", if random.u8(..6) == 0 { "union" } else { "struct" });
        let attribute = |random: &mut Rng, rarity: u8| match random.u8(..rarity) {
            0 if as_in_gcc => " __attribute__((packed))".to_owned(),
            1 if as_in_gcc => format!(" __attribute__((aligned({})))", 1 << random.u8(..5)),
            _ => String::new(),
        };
        let pack = if as_in_gcc && random.u8(..6) == 0 { (1 << random.u8(..4)).to_string() } else { String::new() };
        write!(text, "#pragma pack({pack})\n{record} {{ /* pack({pack}) */").unwrap();
        let count = random.usize(1..7);
        for member in 0..count {
            let (integer, widest) = INTEGERS[random.usize(..INTEGERS.len())];
            match random.u8(..10) {
                0 if member > 0 => {
                    write!(text, " {integer} : {};", random.u32(..=widest) * random.u32(..2)).unwrap();
                    continue;
                }
                0..4 => write!(text, " {integer} m{member} : {}", random.u32(1..=widest)),
                kind => {
                    facts.push(format!("__builtin_offsetof({record}, m{member})"));
                    let ty = &types[random.usize(..if kind == 4 { types.len() } else { basic })];
                    write!(text, " {ty} m{member}{}", if kind == 5 && !ty.starts_with("_Atomic") { "[3]" } else { "" })
                }
            }
            .unwrap();
            write!(text, "{};", attribute(&mut random, 16)).unwrap();
        }
        // These two keep clear of the differences that docs/targets.md lists.
        let definition = text.lines().last().unwrap();
        let tail = if definition.contains("_Atomic") { " char tail[17];" } else { "" };
        let packed = if definition.contains(" : ") { "PACKED_BITS" } else { "packed" };
        writeln!(text, "{tail} }}{};", attribute(&mut random, 10).replace("packed", packed)).unwrap();
        types.push(record);
    }
    for ty in &types {
        facts.extend(["sizeof", "_Alignof", "__alignof__"].map(|operator| format!("{operator}({ty})")));
    }
    facts.extend(
        ["(char)-1 < 0", "(__WCHAR_TYPE__)-1 < 0", "sizeof(sizeof 0)", "__BIGGEST_ALIGNMENT__"].map(String::from),
    );
    (text, facts)
}

/// Reads the values out of the compiler's assembly, and has ctyck assert them. Gives those that it finds false.
fn disagreements(compiler: &str, flags: &str, as_in_gcc: bool) -> Vec<String> {
    let (text, facts) = records(1, as_in_gcc);
    let probes = facts.iter().enumerate().map(|(number, fact)| format!("const int fact{number} = ({fact}) + 1;\n"));
    let sandbox = Sandbox::with(&[("probe.c", &(text.clone() + &String::from_iter(probes))), ("empty.c", "")]);
    let compile = |options: &str| {
        let words = Vec::from_iter(compiler.split_whitespace().chain(options.split_whitespace()));
        sandbox.run(words[0], &words[1..]).success()
    };
    sandbox.write("macros", compile("-dM -E empty.c"));
    let assembly = compile("-std=gnu11 -w -S -o - probe.c");
    let is_label = |line: &str| line.trim_start_matches('_').starts_with("fact") && line.contains(':');
    let pairs = assembly.lines().zip(assembly.lines().skip(1));
    let values = pairs.filter(|(label, _)| is_label(label)).map(|(_, data)| data.split_whitespace().nth(1).unwrap());
    let values = Vec::from_iter(values.map(|value| value.parse::<u32>().unwrap() - 1));
    assert_eq!(values.len(), facts.len());
    let asserts = facts
        .iter()
        .zip(values)
        .map(|(fact, value)| format!("_Static_assert(({fact}) == {value}, \"{fact} is {value}\");\n"));
    sandbox.write("facts.c", text.clone() + &String::from_iter(asserts));
    let run = sandbox.ctyck(&format!("-std=gnu11 -w {flags} facts.c"));
    assert_eq!(run.status == 0, run.findings().is_empty(), "{}", run.stderr);
    // A record can be wrong merely because an earlier one is, so the first few say most.
    let records = text.lines().filter_map(|line| Some((line.split_once(" {")?.0, line)));
    let shown = records.zip(std::iter::repeat(run.findings())).filter_map(|((name, definition), findings)| {
        let is_about_it =
            |finding: &&&str| finding.contains(&format!("({name},")) || finding.contains(&format!("({name})"));
        Some(format!("{compiler}: {}\n  {definition}", findings.iter().find(is_about_it)?))
    });
    let last = run.findings().last().map(|finding| format!("{compiler}: {finding}"));
    shown.take(5).chain(last).collect()
}

#[test]
#[ignore = "needs Debian's cross compilers"]
fn layouts_are_those_of_gcc() {
    let compare = |(triple, gcc, flags): &(&str, &str, &str)| {
        disagreements(&format!("{gcc} {flags}"), &format!("--target={triple} {flags}"), true)
    };
    let wrong = Vec::from_iter(TARGETS.iter().flat_map(compare));
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
#[ignore = "needs clang-19"]
fn plain_layouts_are_those_of_clang() {
    let compare = |triple| {
        disagreements(&format!("clang-19 --target={triple}"), &format!("--compiler=clang-19 --target={triple}"), false)
    };
    let wrong = Vec::from_iter(CLANG_TARGETS.split_whitespace().flat_map(compare));
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
#[ignore = "needs clang-19"]
fn plain_layouts_follow_from_the_macros() {
    let compare = |triple| disagreements(&format!("clang-19 --target={triple}"), "--target-macros=macros", false);
    let wrong = Vec::from_iter(LEARNT_TARGETS.into_iter().flat_map(compare));
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
#[ignore = "needs Debian's cross compilers and their C libraries"]
fn the_headers_of_real_libraries_are_accepted() {
    const EVERYWHERE: &str =
        "assert ctype errno float inttypes limits math setjmp stdarg stdbool stddef stdint stdio stdlib string time";
    const HOSTED: &str = "complex fenv locale signal stdatomic wchar wctype fcntl unistd sys/stat sys/time sys/types";
    const POSIX: &str =
        "dirent dlfcn netdb poll pthread regex sys/mman sys/socket sys/wait termios tgmath threads uchar";
    let libraries: &[(&str, &[&str])] = &[
        ("--target=x86_64-linux-gnu -O2 -D_FORTIFY_SOURCE=2", &[HOSTED, POSIX, "x86intrin"]),
        ("--target=x86_64-linux-gnu -m32", &[HOSTED, "pthread tgmath immintrin"]),
        ("--compiler=clang-19 -O2 -D_FORTIFY_SOURCE=2", &[HOSTED, POSIX, "x86intrin cpuid unwind"]),
        ("--compiler=clang-19 --target=aarch64-linux-gnu", &[HOSTED, POSIX, "arm_neon arm_acle arm_fp16"]),
        ("--compiler=clang-19 --target=x86_64-w64-mingw32", &[HOSTED, "winsock2 windows"]),
        ("--target=i686-w64-mingw32 -municode", &[HOSTED, "winsock2 windows shlobj tchar"]),
        ("--target=arm-linux-gnueabihf -mfpu=neon", &["arm_neon arm_acle"]),
        ("--target=arm-none-eabi -mcpu=cortex-m55 -mfloat-abi=hard", &["arm_mve arm_acle arm_cmse"]),
        ("--target=x86_64-linux-musl", &[HOSTED, POSIX]),
        ("--target=x86_64-w64-mingw32", &[HOSTED, "winsock2 windows shlobj io process"]),
        ("--target=aarch64-linux-gnu", &[HOSTED, POSIX, "arm_neon"]),
        ("--target=arm-linux-gnueabihf", &[HOSTED, POSIX]),
        ("--target=riscv64-linux-gnu", &[HOSTED, POSIX]),
        ("--target=arm-none-eabi -mcpu=cortex-m4 -mthumb", &[HOSTED, "reent malloc"]),
        ("--target=riscv32-unknown-elf", &[HOSTED]),
        (
            "--target=avr -mmcu=atmega328p -Os -DF_CPU=8000000",
            &["avr/io avr/interrupt avr/pgmspace avr/eeprom avr/wdt avr/sleep util/delay util/atomic"],
        ),
    ];
    for (flags, headers) in libraries {
        let names = [EVERYWHERE].iter().chain(*headers).flat_map(|names| names.split(' '));
        let includes = String::from_iter(names.map(|name| format!("#include <{name}.h>\n")));
        let body = r#"int main(void) {
            int64_t n = INT64_C(1);
            printf("%" PRId32 " %zu", (int32_t)n, strlen(""));
            return strlen(n);
        }"#;
        let sandbox = Sandbox::with(&[("all.c", &(includes + body))]);
        let run = sandbox.ctyck(&format!("{flags} -std=gnu17 -D_GNU_SOURCE -Wall all.c"));
        assert!(matches!(run.findings()[..], [only] if only.contains("int-conversion")), "{flags}\n{}", run.stderr);
    }
}
