//! What ctyck prints to fit into other tools.

use std::io;

use clap::CommandFactory;
use clap_complete::Shell;

use crate::command_line::{Generated, OwnOptions, Tool};

/// `--print-config`.
pub fn config(tool: Tool) -> &'static str {
    match tool {
        Tool::Vscode => include_str!("../setup/vscode.json"),
        Tool::Github => include_str!("../setup/github.json"),
        Tool::Vim => include_str!("../setup/compiler.vim"),
        Tool::Neovim => include_str!("../setup/neovim.lua"),
        Tool::Emacs => include_str!("../setup/emacs.el"),
        Tool::Helix => include_str!("../setup/helix.toml"),
    }
}

const GCC_FLAGS: &str =
    "Every flag of gcc's that changes the meaning of C is honoured, such as -D, -I, -include, -std, \
    -m32 and --target. Those for code generation and linking are ignored, and a check writes no file. -E preprocesses.

Warnings have gcc's names and groups, and obey -Wall, -Wextra, -Werror, -w, -pedantic and #pragma GCC diagnostic. \
    'ctyck --explain all' lists them.";

/// `--generate`.
pub fn generate(generated: Generated) -> io::Result<String> {
    let mut text = Vec::new();
    let mut complete = |shell| clap_complete::generate(shell, &mut OwnOptions::command(), "ctyck", &mut text);
    match generated {
        Generated::Bash => complete(Shell::Bash),
        Generated::Zsh => complete(Shell::Zsh),
        Generated::Fish => complete(Shell::Fish),
        Generated::Man => {
            let examples = OwnOptions::command().get_after_help().cloned().unwrap_or_default();
            let command = OwnOptions::command().after_help(format!("{GCC_FLAGS}\n\n{examples}"));
            clap_mangen::Man::new(command).render(&mut text)?;
        }
    }
    String::from_utf8(text).map_err(io::Error::other)
}
