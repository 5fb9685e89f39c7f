//! The linker's options that depend on the system.

fn main() {
    let setting = |name: &str| std::env::var(format!("CARGO_CFG_TARGET_{name}")).unwrap_or_default();
    // Windows gives the main thread 1 MiB. With the stack that a check needs, it does not have to commit another.
    let stack_size = 256 << 20;
    let is_dynamic_linux =
        setting("OS") == "linux" && setting("ENV") == "gnu" && !setting("FEATURE").contains("crt-static");
    let option = match (&*setting("OS"), &*setting("ENV")) {
        // A fixed address, as gcc's own compilers have. Relocating the binary would be 3% of a small file's time.
        _ if is_dynamic_linux => Some("-no-pie".to_owned()),
        ("windows", "gnu") => Some(format!("-Wl,--stack,{stack_size}")),
        ("windows", "msvc") => Some(format!("/STACK:{stack_size}")),
        _ => None,
    };
    if let Some(option) = option {
        println!("cargo::rustc-link-arg-bins={option}");
    }
    // The unwinder is all that the binary needs of libgcc_s, whose loading would be 2% of that time.
    if is_dynamic_linux {
        println!("cargo::rustc-link-lib=static:-bundle=gcc_eh");
    }
    println!("cargo::rerun-if-changed=build.rs");
}
