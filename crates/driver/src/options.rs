//! What gcc's flags mean for a check.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use ctyck_diagnostics::WarningFlags;
use ctyck_preprocess::{Config, Files, MacroOption};
use ctyck_target::{BitFieldStyle, Dialect, IntKind, Standard, Target};
use ctyck_unit::Wanted;

use crate::Error;
use crate::arguments::{self, Argument};
use crate::job::{Emit, Job, Language};

/// How to check: the dialect, target, macros, include folders and warnings, given as gcc's flags.
///
/// The default is what `gcc` with no flags does on this machine.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Lacks what [`Options::job`] works out from the other fields.
    pub(crate) config: Config,
    pub(crate) warnings: WarningFlags,
    /// The edition, and whether it is GNU's.
    standard: Option<(Standard, bool)>,
    include_prefix: OsString,
    /// The last word for clang's front end was `-include`, as CMake writes for a precompiled header.
    awaits_clang_include: bool,
    keeps_code: bool,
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
    /// Reads gcc's flags, one word each. Those that change no check, such as `-c` and `-g`, are passed over.
    ///
    /// ```
    /// use ctyck_driver::Options;
    ///
    /// assert!(Options::from_flags(["-std=c11", "-Wall", "-DNDEBUG", "-I", "include"]).is_ok());
    /// assert!(Options::from_flags(["-std=c77"]).is_err());
    /// ```
    pub fn from_flags(flags: impl IntoIterator<Item = impl Into<OsString>>) -> Result<Options, Error> {
        let mut options = Options::default();
        let here = Path::new("");
        for argument in arguments::split(flags.into_iter().map(Into::into), here, arguments::nothing_claimed)? {
            match argument {
                Argument::Foreign(word) => return Err(Error::Usage(format!("unknown option '{}'", word.display()))),
                Argument::Input(path) => return Err(Error::Usage(format!("'{}' is not a flag", path.display()))),
                flag => options.apply(&flag, here)?,
            }
        }
        Ok(options)
    }

    /// Also lowers each function, for [`Unit::code`](crate::Unit::code).
    pub fn keep_code(self) -> Options {
        Options { keeps_code: true, ..self }
    }

    pub(crate) fn wanted(&self) -> Wanted {
        Wanted { emit: self.keeps_code.then_some(Emit::Tac), ..Wanted::default() }
    }

    /// `base` is joined to the flag's path, if that does not start from the compiler's own directory.
    #[doc(hidden)]
    pub fn apply(&mut self, argument: &Argument, base: &Path) -> Result<(), Error> {
        match argument {
            Argument::Valued(name, value) => return self.apply_valued(name, value, base),
            Argument::Switch(flag) => self.apply_switch(flag),
            Argument::Input(_) | Argument::Foreign(_) => {}
        }
        Ok(())
    }

    fn apply_valued(&mut self, name: &str, value: &OsStr, base: &Path) -> Result<(), Error> {
        let (config, text) = (&mut self.config, value.to_string_lossy());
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
            "-imacros" => config.macro_files.push(file()),
            "--sysroot" | "-isysroot" => config.search.sysroot = Some(base.join(value)),
            "-Xclang" if std::mem::replace(&mut self.awaits_clang_include, text == "-include") => {
                config.forced_includes.push(file());
            }
            "-std" if !text.contains("++") => self.standard = Some(standard_named(&text)?),
            "-target" => config.target = target_named(&text)?,
            "--arch" => config.target = target_named(&format!("{}-linux-gnu", kernel_architecture(&text)))?,
            _ => {}
        }
        Ok(())
    }

    fn apply_switch(&mut self, flag: &str) {
        match flag {
            _ if self.warnings.apply(flag) => {}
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

    #[doc(hidden)]
    pub fn use_lang_c(&mut self) {
        self.config.for_lang_c = true;
    }

    #[doc(hidden)]
    pub fn target(&self) -> Target {
        let flags = &self.config.macro_flags;
        let word_chosen = |target: Target, flag: &String| target.with_word_flag(flag).unwrap_or(target);
        let mut target = flags.iter().fold(self.config.target, word_chosen);
        flags.iter().for_each(|flag| change_target(&mut target, flag));
        target
    }

    /// The major version of the gcc that ctyck stands in for.
    #[doc(hidden)]
    pub fn gcc_version(&self, files: &Files) -> u32 {
        files.gcc_version(&self.target(), &self.config.search)
    }

    #[doc(hidden)]
    pub fn job(&self, path: PathBuf, language: Language, files: &Files) -> Job {
        let mut config = Config { target: self.target(), ..self.config.clone() };
        config.is_preprocessed |= language == Language::Preprocessed;
        config.search.user.extend(folders_in("CPATH"));
        config.search.system.extend(folders_in("C_INCLUDE_PATH"));

        let default = || if self.gcc_version(files) >= 15 { Standard::C23 } else { Standard::C17 };
        let (standard, gnu) = self.standard.unwrap_or_else(|| (default(), true));
        let trigraphs = config.dialect.trigraphs || !gnu && standard < Standard::C23;
        config.dialect = Dialect { standard, gnu, trigraphs, ..config.dialect };
        config.macro_flags.iter().for_each(|flag| change_dialect(&mut config.dialect, flag));

        let control = if language == Language::Header {
            let mut warnings = self.warnings.clone();
            OFF_IN_HEADERS.iter().for_each(|flag| _ = warnings.apply(flag));
            warnings.resolve(standard)
        } else {
            self.warnings.resolve(standard)
        };
        Job { path, config, control, text: None, focus: None, entry: None }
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
        "23" | "2x" | "2y" | "2024" => Standard::C23,
        _ => {
            let known = "c89, c99, c11, c17 or c23, or gnu89 to gnu23";
            return Err(Error::Usage(format!("unknown standard '-std={name}': use {known}")));
        }
    };
    Ok((standard, name.starts_with("gnu")))
}

pub(crate) fn target_named(triple: &str) -> Result<Target, Error> {
    Target::from_triple(triple).ok_or_else(|| {
        let known = Vec::from_iter(Target::ALL.iter().map(|target| target.triple)).join(", ");
        Error::Usage(format!("unknown target '{triple}': ctyck has {known}"))
    })
}

/// The kernel names an architecture as its own folders do, and gives the word's width apart.
fn kernel_architecture(name: &str) -> &str {
    match name {
        "x86" | "um" => "x86_64",
        "arm64" => "aarch64",
        "riscv" => "riscv64",
        _ => name,
    }
}

/// A `-f` flag's name, and `false` if it starts with `no-`.
fn feature(flag: &str) -> Option<(&str, bool)> {
    let name = flag.strip_prefix("-f")?;
    Some(name.strip_prefix("no-").map_or((name, true), |name| (name, false)))
}

fn change_dialect(dialect: &mut Dialect, flag: &str) {
    match feature(flag) {
        Some(("ms-extensions", on)) => dialect.ms_extensions = on,
        Some(("plan9-extensions", on)) => dialect.plan9_extensions = on,
        Some(("gnu89-inline", on)) => dialect.gnu89_inline = on,
        Some(("freestanding", on)) => (dialect.freestanding, dialect.no_builtin) = (on, on),
        Some(("hosted", on)) => (dialect.freestanding, dialect.no_builtin) = (!on, !on),
        Some(("builtin", on)) => dialect.no_builtin = !on,
        Some((flag, false)) if let Some(name) = flag.strip_prefix("builtin-") => dialect.add_plain_function(name),
        Some(("lax-vector-conversions", on)) => dialect.lax_vector_conversions = on,
        Some(("wrapv", on)) => dialect.wrapping_overflow = on,
        Some(("strict-overflow", on)) => dialect.wrapping_overflow = !on,
        None if flag.starts_with("-O") => dialect.optimizing = flag != "-O0",
        _ => {}
    }
}

fn change_target(target: &mut Target, flag: &str) {
    match feature(flag) {
        Some(("signed-char", on)) => target.char_is_signed = on,
        Some(("unsigned-char", on)) => target.char_is_signed = !on,
        Some(("short-enums", on)) => target.short_enums = on,
        Some(("short-wchar", true)) => target.wchar_type = IntKind::UnsignedShort,
        Some(("pack-struct", on)) => target.default_pack = on.then_some(1),
        Some((name, true)) if let Some(cap) = name.strip_prefix("pack-struct=") => {
            target.default_pack = cap.parse().ok().filter(|cap: &u32| cap.is_power_of_two());
        }
        None if flag == "-mms-bitfields" => target.bit_fields = BitFieldStyle::Microsoft,
        None if flag == "-mno-ms-bitfields" && target.bit_fields == BitFieldStyle::Microsoft => {
            target.bit_fields = BitFieldStyle::SystemV;
        }
        _ => {}
    }
}
