//! What a terminal understands.

/// Whether the terminal on standard error obeys escape codes. A console of Windows must be asked to.
#[cfg(windows)]
pub fn enable_escape_codes() -> bool {
    let console = winapi_util::console::Console::stderr();
    // The terminals of MSYS2 and Cygwin are no consoles, and have a name.
    console.and_then(|mut console| console.set_virtual_terminal_processing(true)).is_ok()
        || std::env::var_os("TERM").is_some()
}

#[cfg(not(windows))]
pub fn enable_escape_codes() -> bool {
    true
}
