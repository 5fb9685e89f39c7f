//! Bytes in, tokens out.
//!
//! This crate is internal to ctyck and has no stable API: use `ctyck-driver`.
#![allow(unused)]

mod config;

use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

pub use config::{Config, MacroOption, SearchConfig};
use ctyck_diagnostics::Diagnostics;
use ctyck_source::{Loc, SourceFile, Target, Token, TokenKind, TokenSource};

/// What has been read from disk, and what was not there. Threads share it.
#[derive(Default)]
pub struct Files {}

impl Files {
    /// Reads a main file, which is not kept. Refuses folders, devices and pipes.
    pub fn read(&self, path: &Path) -> io::Result<Arc<SourceFile>> {
        Ok(Files::decode(std::fs::read(path)?))
    }

    /// Makes a file of bytes from elsewhere, such as standard input.
    pub fn decode(bytes: Vec<u8>) -> Arc<SourceFile> {
        Arc::new(SourceFile::new(bytes))
    }

    /// Puts an editor's unsaved text in the place of a file, or with `None` takes it away.
    pub fn set_overlay(&self, path: &Path, text: Option<Vec<u8>>) {}

    /// Forgets what is known of a path that has changed, appeared or gone.
    pub fn invalidate(&self, path: &Path) {}

    /// The major version that `__GNUC__` has.
    pub fn gcc_version(&self, target: &Target, search: &SearchConfig) -> u32 {
        14
    }
}

/// The absolute paths on which a unit's result depends.
#[derive(Clone, Default, Debug)]
pub struct Dependencies {
    pub read: Vec<PathBuf>,
    pub missing: Vec<PathBuf>,
}

/// What `-E` writes.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Output {
    /// `-E`
    TextWithLineMarkers,
    /// `-E -P`
    Text,
    /// `-E -dM`
    Macros,
}

pub struct Preprocessor {}

impl Preprocessor {
    pub fn new(files: Arc<Files>, diagnostics: Rc<Diagnostics>) -> Preprocessor {
        Preprocessor {}
    }

    /// Starts a unit. `path` is printed as it is, and opens from ctyck's own working directory.
    pub fn start(&mut self, config: &Config, path: &Path, file: Arc<SourceFile>) {}

    /// Runs the whole unit.
    pub fn write(&mut self, output: Output, to: &mut dyn io::Write) -> io::Result<()> {
        Ok(())
    }

    pub fn dependencies(&self) -> Dependencies {
        Dependencies::default()
    }
}

impl TokenSource for Preprocessor {
    fn fill(&mut self, tokens: &mut Vec<Token>) {
        tokens.push(Token::new(TokenKind::Eof, Loc::NONE));
    }
}
