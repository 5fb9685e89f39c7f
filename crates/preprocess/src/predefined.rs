//! What is read before the main file: the predefined macros, and the options that define or include.

use std::path::Path;

use ctyck_source::Spelling;
use ctyck_target::Os;
use ctyck_target::predefined::{Compiler, flag_macros, language_macros};
use rustc_hash::FxHashMap;

use crate::headers::{HeaderId, Headers};
use crate::unit_state::Prelude;
use crate::{Config, MacroOption};

const BUILT_IN: &str = "<built-in>";
pub(crate) const COMMAND_LINE: &str = "<command-line>";

/// The headers of predefined macros that units have had so far. They all have one dialect and target.
#[derive(Default)]
pub(crate) struct Predefined {
    by_version: FxHashMap<[u32; 3], HeaderId>,
    by_flags: FxHashMap<Vec<String>, HeaderId>,
    by_option: FxHashMap<MacroOption, HeaderId>,
}

impl Predefined {
    /// Last first.
    pub fn prelude(&mut self, config: &Config, version: [u32; 3], headers: &mut Headers) -> Vec<Prelude> {
        let compiler =
            Compiler { dialect: config.dialect, target: config.target, version, for_lang_c: config.for_lang_c };
        let mut built_in = |text: String| headers.synthetic(BUILT_IN, text.as_bytes(), true);
        let of_language = *self.by_version.entry(version).or_insert_with(|| built_in(language_macros(&compiler)));
        let flags = &config.macro_flags;
        if !self.by_flags.contains_key(flags) {
            self.by_flags.insert(flags.clone(), built_in(flag_macros(&compiler, flags)));
        }
        let mut prelude = vec![Prelude::Synthetic(of_language), Prelude::Synthetic(self.by_flags[flags])];

        for option in &config.macros {
            let known = self.by_option.get(option).copied();
            let add = || *self.by_option.entry(option.clone()).or_insert(macro_option(option, headers));
            prelude.push(Prelude::Synthetic(known.unwrap_or_else(add)));
        }
        prelude.extend(config.macro_files.iter().map(|path| forced_include(path, true, headers)));
        let is_linux_gcc = config.target.os() == Os::Linux && !config.target.is_clang();
        if is_linux_gcc && !config.dialect.freestanding && !config.search.no_standard_folders {
            prelude.push(Prelude::LibraryMacros);
        }
        prelude.extend(config.forced_includes.iter().map(|path| forced_include(path, false, headers)));
        prelude.reverse();
        prelude
    }
}

fn macro_option(option: &MacroOption, headers: &mut Headers) -> HeaderId {
    let text = match option {
        MacroOption::Define(text) => {
            let (name, body) = text.split_once('=').unwrap_or((text, "1"));
            format!("#define {name} {body}")
        }
        MacroOption::Undefine(name) => format!("#undef {name}"),
        MacroOption::Assert(text) => {
            let (directive, text) = text.strip_prefix('-').map_or(("assert", &**text), |text| ("unassert", text));
            match text.split_once('=') {
                Some((predicate, answer)) => format!("#{directive} {predicate}({answer})"),
                None => format!("#{directive} {text}"),
            }
        }
    };
    let first_line = text.split(['\n', '\r']).next().unwrap_or_default();
    // The directives are deprecated, but the option draws no warning.
    let is_system = matches!(option, MacroOption::Assert(_));
    headers.synthetic(COMMAND_LINE, first_line.as_bytes(), is_system)
}

fn forced_include(path: &Path, discards_tokens: bool, headers: &mut Headers) -> Prelude {
    let name = [b"\"", path.as_os_str().as_encoded_bytes(), b"\""].concat();
    let option = headers.synthetic(COMMAND_LINE, &[b"#include ", &name[..]].concat(), false);
    Prelude::Forced { name: Spelling::new(&name), discards_tokens, option }
}
