//! How a compiler and a C library are found. The folders are laid out as their installers do it.

use crate::sandbox::{CTYCK, Run, Sandbox};

const FOR_A_MAC: &str = "#include <stdio.h>
#include <stddef.h>
#include <Carbon/Carbon.h>
_Static_assert(SDK == WANTED && __clang_major__ == 17 && OF_APPLES_CLANG && HAS_CARBON, \"\");
";

fn add_sdk(sandbox: &Sandbox, folder: &str, number: u32) {
    sandbox.write(&format!("{folder}/usr/include/stdio.h"), format!("#define SDK {number}\n"));
    let carbon = "System/Library/Frameworks/Carbon.framework/Headers/Carbon.h";
    sandbox.write(&format!("{folder}/{carbon}"), "#define HAS_CARBON 1\n");
}

#[test]
fn the_sdk_and_the_clang_of_a_mac_are_found_as_xcrun_finds_them() {
    let xcode = "Xcode.app/Contents/Developer";
    let sandbox = Sandbox::with(&[("a.c", FOR_A_MAC)]);
    add_sdk(&sandbox, "CommandLineTools/SDKs/MacOSX.sdk", 1);
    add_sdk(&sandbox, &format!("{xcode}/Platforms/MacOSX.platform/Developer/SDKs/MacOSX.sdk"), 2);
    add_sdk(&sandbox, &format!("{xcode}/Platforms/iPhoneOS.platform/Developer/SDKs/iPhoneOS.sdk"), 3);
    add_sdk(&sandbox, "MacOSX11.sdk", 4);
    for prefix in ["CommandLineTools/usr", &format!("{xcode}/Toolchains/XcodeDefault.xctoolchain/usr")] {
        sandbox.write(&format!("{prefix}/lib/clang/17/include/stddef.h"), "#define OF_APPLES_CLANG 1\n");
    }
    for (developer, sdk_root, flags) in [
        ("CommandLineTools", "none", "--target=arm64-apple-macosx -DWANTED=1"),
        ("Xcode.app", "none", "-arch x86_64 -DWANTED=2"),
        (xcode, "none", "--target=arm64-apple-ios -DWANTED=3"),
        (xcode, "MacOSX11.sdk", "-arch arm64 -DWANTED=4"),
        (xcode, "MacOSX11.sdk", "-isysroot CommandLineTools/SDKs/MacOSX.sdk -DWANTED=1"),
    ] {
        let mut command = sandbox.command(CTYCK);
        command.env("DEVELOPER_DIR", sandbox.root().join(developer)).env("SDKROOT", sandbox.root().join(sdk_root));
        let run = Run::of(command.args(flags.split(' ')).arg("a.c"), "");
        assert_eq!((run.status, &*run.stderr), (0, ""), "{flags}");
    }
}

#[test]
fn the_library_of_mingw_is_found_where_each_distribution_keeps_it() {
    let code = "#include <_mingw.h>\n_Static_assert(IS_OURS, \"\");\n";
    for folder in ["include", "x86_64-w64-mingw32/include", "x86_64-w64-mingw32/sys-root/mingw/include"] {
        let sandbox = Sandbox::with(&[("a.c", code), ("mingw/lib/gcc/x86_64-w64-mingw32/13.2.0/include/own.h", "")]);
        sandbox.write(&format!("mingw/{folder}/_mingw.h"), "#define IS_OURS 1\n");
        assert_eq!(sandbox.ctyck("--compiler mingw/bin/x86_64-w64-mingw32-gcc a.c").stderr, "", "{folder}");
    }
}

#[test]
fn a_missing_c_library_is_one_message() {
    let sandbox = Sandbox::with(&[
        (
            "a.c",
            "#include <stdio.h>\n#include <string.h>\nint f(FILE *to) { return fputs(\"\", to) + strlen(\"\"); }\n",
        ),
        ("b.c", "#include <stdint.h>\n#include <sys/stat.h>\nstruct stat status;\n"),
    ]);
    for (target, remedy) in [
        ("arm64-apple-darwin", "run 'xcode-select --install', or name an SDK with -isysroot"),
        (
            "x86_64-w64-mingw32",
            "install MinGW-w64 or LLVM-MinGW with its 'bin' on the PATH, or name its folder with --sysroot",
        ),
    ] {
        let run = sandbox.ctyck(&format!("--target={target} --sysroot=none ."));
        let is_helpful = |line: &str| line.contains("no C library is found") && line.contains(remedy);
        assert!(run.status == 1 && matches!(run.findings()[..], [only] if is_helpful(only)), "{run:?}");
    }
    let run = sandbox.ctyck("-nostdinc a.c");
    assert!(run.stderr.contains("'stdio.h' file not found"), "{run:?}");
}

#[test]
fn the_default_target_is_the_host() {
    let name = Sandbox::with(&[]).ctyck("-dumpmachine").success();
    let system = match std::env::consts::OS {
        "macos" => "darwin",
        "windows" => "mingw32",
        other => other,
    };
    assert!(name.starts_with(std::env::consts::ARCH) && name.contains(system), "{name}");
}
