//! What is read before the main file: the predefined macros, and the options that define or include.

use ctyck_source::Spelling;
use ctyck_target::Os;
use ctyck_target::predefined::{Compiler, flag_macros, language_macros};
use rustc_hash::FxHashMap;

use crate::headers::{HeaderId, Headers};
use crate::include::Prelude;
use crate::{Config, MacroOption};

const BUILT_IN: &str = "<built-in>";
const COMMAND_LINE: &str = "<command-line>";

/// The made-up headers that units have had so far.
#[derive(Default)]
pub(crate) struct Predefined {
    of_language: FxHashMap<([u32; 3], bool), HeaderId>,
    of_flags: FxHashMap<Vec<String>, HeaderId>,
}

impl Predefined {
    /// Last first.
    pub fn prelude(&mut self, config: &Config, version: [u32; 3], headers: &mut Headers) -> Vec<Prelude> {
        let compiler =
            Compiler { dialect: config.dialect, target: config.target, version, for_lang_c: config.for_lang_c };
        let mut built_in = |text: String| headers.made_up(BUILT_IN, text.as_bytes(), true);
        let language = self.of_language.entry((version, config.for_lang_c));
        let language = *language.or_insert_with(|| built_in(language_macros(&compiler)));
        let flags = self.of_flags.get(&config.macro_flags).copied().unwrap_or_else(|| {
            *self
                .of_flags
                .entry(config.macro_flags.clone())
                .or_insert(built_in(flag_macros(&compiler, &config.macro_flags)))
        });
        let mut prelude = vec![Prelude::MadeUp(language), Prelude::MadeUp(flags)];

        for option in &config.macros {
            let text = match option {
                MacroOption::Define(text) => {
                    let (name, body) = text.split_once('=').unwrap_or((text, "1"));
                    format!("#define {name} {body}")
                }
                MacroOption::Undefine(name) => format!("#undef {name}"),
            };
            let line = text.split(['\n', '\r']).next().unwrap_or_default();
            prelude.push(Prelude::MadeUp(headers.made_up(COMMAND_LINE, line.as_bytes(), false)));
        }
        let mut force = |path: &std::path::PathBuf, discards_tokens| {
            let name = [b"\"", path.as_os_str().as_encoded_bytes(), b"\""].concat();
            let option = headers.made_up(COMMAND_LINE, &[b"#include ", &name[..]].concat(), false);
            Prelude::Forced { name: Spelling::new(&name), discards_tokens, option }
        };
        prelude.extend(config.macro_files.iter().map(|path| force(path, true)));
        if config.target.os == Os::Linux && !config.dialect.freestanding && !config.search.no_standard_folders {
            prelude.push(Prelude::LibraryMacros);
        }
        prelude.extend(config.forced_includes.iter().map(|path| force(path, false)));
        prelude.reverse();
        prelude
    }
}
