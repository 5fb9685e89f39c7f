//! What gcc's flags mean for a check.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use ctyck_diagnostics::WarningFlags;
use ctyck_preprocess::{Config, Files, MacroOption};
use ctyck_target::{Dialect, Standard, Target};
use ctyck_unit::Job;

use super::arguments::{Argument, split_arguments};
use super::features::{change_dialect, change_target};
use super::language::Language;
use super::notices;
use crate::Error;

/// The dialect, target, macros, include folders and warnings that the flags so far have chosen.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Lacks what [`Options::job`] works out from the other fields.
    pub(crate) config: Config,
    warnings: WarningFlags,
    /// The edition, and whether it is GNU's.
    standard: Option<(Standard, bool)>,
    include_prefix: OsString,
    /// The last word for clang's front end was `-include`, as CMake writes for a precompiled header.
    awaits_clang_include: bool,
    /// The files of `-include-pch`.
    pub(crate) precompiled_headers: Vec<PathBuf>,
    /// What the flags ask for that ctyck does not do.
    pub(crate) notices: Vec<String>,
}

/// A header is written for others to use.
const OFF_IN_HEADERS: [&str; 5] = [
    "-Wno-pragma-once-outside-header",
    "-Wno-unused-const-variable",
    "-Wno-unused-function",
    "-Wno-unused-macros",
    "-Wno-unused-variable",
];

impl Options {
    /// Any word that is not one of the compiler's flags is an error.
    pub fn from_flags(flags: impl IntoIterator<Item = impl Into<OsString>>) -> Result<Options, Error> {
        let mut options = Options::default();
        let here = Path::new("");
        for argument in split_arguments(flags.into_iter().map(Into::into).collect(), here)? {
            match argument {
                Argument::Foreign(word) => {
                    return Err(Error::Usage(format!("unknown option '{}'", word.display())));
                }
                Argument::Input(path) => return Err(Error::Usage(format!("'{}' is not a flag", path.display()))),
                flag => options.apply(&flag, here)?,
            }
        }
        Ok(options)
    }

    /// `base` is joined to the flag's path, if that does not start from the compiler's own directory.
    pub fn apply(&mut self, argument: &Argument, base: &Path) -> Result<(), Error> {
        match argument {
            Argument::Valued(name, value) => return self.apply_valued(name, value, base),
            Argument::Switch(flag) => self.apply_switch(flag),
            Argument::Input(_) | Argument::Foreign(_) | Argument::ResponseFile(_) => {}
        }
        Ok(())
    }

    fn apply_valued(&mut self, name: &str, value: &OsStr, base: &Path) -> Result<(), Error> {
        let config = &mut self.config;
        let text = value.to_string_lossy();
        // `=` stands for the sysroot.
        let folder = || if text.starts_with('=') { value.into() } else { base.join(value) };
        // A file that is not beside the command is looked for as a header.
        let file = || Some(base.join(value)).filter(|path| path.exists()).unwrap_or_else(|| value.into());
        let prefixed = || base.join([&*self.include_prefix, value].into_iter().collect::<OsString>());
        match name {
            "-D" => config.macros.push(MacroOption::Define(text.into_owned())),
            "-U" => config.macros.push(MacroOption::Undefine(text.into_owned())),
            "-I" if text == "-" => config.search.quote.append(&mut config.search.user),
            "-I" => config.search.user.push(folder()),
            "-iquote" => config.search.quote.push(folder()),
            "-isystem" => config.search.system.push(folder()),
            "-idirafter" | "-isystem-after" => config.search.after.push(folder()),
            "-iprefix" => self.include_prefix = value.to_owned(),
            "-iwithprefix" => config.search.after.push(prefixed()),
            "-iwithprefixbefore" => config.search.user.push(prefixed()),
            "-include" => config.forced_includes.push(file()),
            "-include-pch" => self.precompiled_headers.push(base.join(value)),
            "-imacros" => config.macro_files.push(file()),
            "--sysroot" | "-isysroot" => config.search.sysroot = Some(base.join(value)),
            "-Xclang" => {
                if self.awaits_clang_include {
                    config.forced_includes.push(file());
                }
                self.awaits_clang_include = text == "-include";
            }
            "-std" if !text.contains("++") => self.standard = Some(standard_named(&text)?),
            "-target" => config.target = target_named(&text)?,
            "--arch" => config.target = target_named(&format!("{}-linux-gnu", kernel_architecture(&text)))?,
            _ => {}
        }
        Ok(())
    }

    fn apply_switch(&mut self, flag: &str) {
        self.notices.extend(notices::of_flag(flag));
        let is_warning_flag = self.warnings.apply(flag);
        if is_warning_flag {
            return;
        }
        match flag {
            "-ansi" => self.standard = Some((Standard::C89, false)),
            "-trigraphs" => self.config.dialect.trigraphs = true,
            "-nostdinc" => self.config.search.no_standard_folders = true,
            "-fpreprocessed" => self.config.is_preprocessed = true,
            _ if flag == "-pthread" || ["-O", "-f", "-m"].iter().any(|family| flag.starts_with(family)) => {
                self.config.macro_flags.push(flag.to_owned());
            }
            _ => {}
        }
    }

    pub fn use_lang_c(&mut self) {
        self.config.for_lang_c = true;
    }

    pub fn target(&self) -> Target {
        let flags = &self.config.macro_flags;
        let mut target = self.config.target;
        // The word size chooses another target, so it comes before the flags that adjust one.
        for flag in flags {
            target = target.with_word_flag(flag).unwrap_or(target);
        }
        for flag in flags {
            change_target(&mut target, flag);
        }
        target
    }

    /// The major version of the gcc that ctyck imitates.
    pub fn gcc_version(&self, files: &Files) -> u32 {
        files.gcc_version(&self.target(), &self.config.search)
    }

    pub fn job(&self, path: PathBuf, language: Language, files: &Files) -> Job {
        let mut config = Config { target: self.target(), ..self.config.clone() };
        config.is_preprocessed |= language == Language::Preprocessed;
        config.search.user.extend(folders_in("CPATH"));
        config.search.system.extend(folders_in("C_INCLUDE_PATH"));

        let default = || if self.gcc_version(files) >= 15 { Standard::C23 } else { Standard::C17 };
        let (standard, gnu) = self.standard.unwrap_or_else(|| (default(), true));
        let trigraphs = config.dialect.trigraphs || (!gnu && standard < Standard::C23);
        config.dialect = Dialect { standard, gnu, trigraphs, ..config.dialect };
        for flag in &config.macro_flags {
            change_dialect(&mut config.dialect, flag);
        }

        let control = if language == Language::Header {
            let mut warnings = self.warnings.clone();
            for flag in OFF_IN_HEADERS {
                warnings.apply(flag);
            }
            warnings.resolve(standard)
        } else {
            self.warnings.resolve(standard)
        };
        Job { path, config, control, text: None, focus: None, entry: None, notices: self.notices.clone() }
    }
}

fn folders_in(variable: &str) -> Vec<PathBuf> {
    let list = std::env::var_os(variable).filter(|list| !list.is_empty());
    let or_here = |folder: PathBuf| if folder.as_os_str().is_empty() { ".".into() } else { folder };
    list.map_or_else(Vec::new, |list| std::env::split_paths(&list).map(or_here).collect())
}

fn standard_named(name: &str) -> Result<(Standard, bool), Error> {
    let edition = ["gnu", "c", "iso9899:"].iter().find_map(|prefix| name.strip_prefix(prefix));
    let standard = match edition.unwrap_or_default() {
        "89" | "90" | "1990" => Standard::C89,
        "199409" => Standard::C94,
        "99" | "9x" | "1999" | "199x" => Standard::C99,
        "11" | "1x" | "2011" => Standard::C11,
        "17" | "18" | "2017" | "2018" => Standard::C17,
        "23" | "2x" | "2024" => Standard::C23,
        "2y" => Standard::C2y,
        _ => {
            let known = "c89, c99, c11, c17, c23 or c2y, or gnu89 to gnu2y";
            return Err(Error::Usage(format!("unknown standard '-std={name}': use {known}")));
        }
    };
    Ok((standard, name.starts_with("gnu")))
}

fn target_named(triple: &str) -> Result<Target, Error> {
    Target::from_triple(triple).ok_or_else(|| {
        let known = Vec::from_iter(Target::ALL.iter().map(|target| target.triple)).join(", ");
        Error::Usage(format!("unknown target '{triple}': use one of {known}"))
    })
}

/// The kernel names an architecture as its own folders do, and gives the word size in another flag.
fn kernel_architecture(name: &str) -> &str {
    match name {
        "x86" | "um" => "x86_64",
        "arm64" => "aarch64",
        "riscv" => "riscv64",
        _ => name,
    }
}
