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
            Generated::Man => clap_mangen::Man::new(Own::command()).render(&mut text)?,
        }
        String::from_utf8(text).map_err(io::Error::other)
    }
}
