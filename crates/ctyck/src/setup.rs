//! What ctyck prints to fit into other tools.

use std::io;

use clap::{CommandFactory, ValueEnum};
use clap_complete::Shell;

use crate::command_line::Own;

#[derive(ValueEnum, Clone, Copy, Debug)]
pub enum Tool {
    Vscode,
    Github,
    Vim,
    Neovim,
    Emacs,
    Helix,
}

impl Tool {
    pub fn config(self) -> &'static str {
        match self {
            Tool::Vscode => include_str!("../setup/vscode.json"),
            Tool::Github => include_str!("../setup/github.json"),
            Tool::Vim => include_str!("../setup/compiler.vim"),
            Tool::Neovim => include_str!("../setup/neovim.lua"),
            Tool::Emacs => include_str!("../setup/emacs.el"),
            Tool::Helix => include_str!("../setup/helix.toml"),
        }
    }
}

const GCC_FLAGS: &str = "Every flag of gcc's that changes the meaning of C is honoured, such as -D, -I, -include, -std, \
    -m32 and --target. Those for code generation and linking are passed over, and a check writes no file. -E preprocesses.

Warnings have gcc's names and groups, and obey -Wall, -Wextra, -Werror, -w, -pedantic and #pragma GCC diagnostic. \
    'ctyck --explain all' lists them.";

#[derive(ValueEnum, Clone, Copy, Debug)]
pub enum Generated {
    Man,
    Bash,
    Zsh,
    Fish,
}

impl Generated {
    pub fn text(self) -> io::Result<String> {
        let mut text = Vec::new();
        let mut complete = |shell| clap_complete::generate(shell, &mut Own::command(), "ctyck", &mut text);
        match self {
            Generated::Bash => complete(Shell::Bash),
            Generated::Zsh => complete(Shell::Zsh),
            Generated::Fish => complete(Shell::Fish),
            Generated::Man => {
                let examples = Own::command().get_after_help().cloned().unwrap_or_default();
                clap_mangen::Man::new(Own::command().after_help(format!("{GCC_FLAGS}\n\n{examples}")))
                    .render(&mut text)?;
            }
        }
        String::from_utf8(text).map_err(io::Error::other)
    }
}
