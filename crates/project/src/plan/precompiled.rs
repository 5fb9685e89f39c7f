//! Precompiled headers, which stand for the headers that other entries of the database compile them from.

use std::path::{Path, PathBuf};

use ctyck_host::paths;
use rustc_hash::FxHashMap;

use crate::command_line::{Argument, Options};
use crate::database::Entry;

const EXTENSIONS: [&str; 2] = ["gch", "pch"];

/// The source of each, by the canonical path of its output.
#[derive(Default)]
pub(super) struct PrecompiledHeaders(FxHashMap<PathBuf, PathBuf>);

impl PrecompiledHeaders {
    /// Notes the entry if it makes one.
    pub fn add(&mut self, entry: &Entry, arguments: &[Argument]) {
        for argument in arguments {
            if let Argument::Valued("-o", output) = argument
                && Path::new(output).extension().is_some_and(|extension| EXTENSIONS.iter().any(|&it| extension == it))
            {
                self.0.insert(paths::canonical(&entry.directory.join(output)), entry.file.clone());
            }
        }
    }

    /// Makes the options include the sources.
    pub fn resolve(&self, options: &mut Options) {
        let config = &mut options.config;
        let search = &config.search;
        if !self.0.is_empty() {
            for name in &mut config.forced_includes {
                let folders =
                    [Path::new("")].into_iter().chain(search.quote.iter().chain(&search.user).map(AsRef::as_ref));
                let candidates = folders.map(|folder| search.directory.join(folder).join(&name));
                if let Some(source) = self.source_among(candidates) {
                    *name = source.clone();
                }
            }
        }
        for output in options.precompiled_headers.drain(..).rev() {
            let output = search.directory.join(output);
            // With no entry for it, it most often lies beside its source.
            let source = self.0.get(&paths::canonical(&output)).cloned().unwrap_or_else(|| output.with_extension(""));
            config.forced_includes.insert(0, source);
        }
    }

    /// `None` if the search comes to the header itself.
    fn source_among(&self, candidates: impl Iterator<Item = PathBuf>) -> Option<&PathBuf> {
        for header in candidates {
            if header.exists() {
                return None;
            }
            let outputs = EXTENSIONS.map(|extension| paths::canonical(&header.with_added_extension(extension)));
            if let Some(source) = outputs.iter().find_map(|output| self.0.get(output)) {
                return Some(source);
            }
        }
        None
    }
}
