//! What gcc's flags mean for a check.

use std::borrow::Cow;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use ctyck_diagnostics::{WarningFlags, catalog};
use ctyck_preprocess::{Config, Files, MacroOption, Specs};
use ctyck_target::{Arch, Dialect, Standard, Target};
use ctyck_unit::Job;

use super::arguments::{Argument, split_arguments};
use super::compiler_name::{CompilerName, locate, refusal};
use super::controls::Controls;
use super::features::with_features;
use super::language::Language;
use super::notices;
use super::platform::{Platform, TargetChoice};
use super::settings::{Origin, describe};
use crate::Error;

/// The dialect, target, macros, include folders and warnings that the flags so far have chosen.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Lacks what [`Options::job`] works out from the other fields.
    pub(crate) config: Config,
    pub(crate) platform: Platform,
    pub(crate) warnings: WarningFlags,
    /// `--compiler` is given, so every `-Werror` is that compiler's.
    names_compiler: bool,
    /// The name of a compiler that is not known to be gcc or clang.
    unknown_compiler: Option<String>,
    /// The edition, and whether it is GNU's.
    standard: Option<(Standard, bool)>,
    include_prefix: OsString,
    /// The last word for clang's front end was `-include`, as CMake writes for a precompiled header.
    awaits_clang_include: bool,
    /// The files of `-include-pch`.
    pub(crate) precompiled_headers: Vec<PathBuf>,
    /// What the flags ask for that ctyck does not do.
    pub(crate) notices: Vec<String>,
    /// Kept only if the jobs are to describe their settings.
    pub(crate) origin: Option<Origin>,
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
        options.with_known_target()
    }

    /// An unknown target is an error where the user names it, though not in a database.
    pub(crate) fn with_known_target(self) -> Result<Options, Error> {
        match self.platform.unknown_target() {
            Some(name) => Err(Error::Usage(format!(
                "unknown target '{name}': to learn it, give the output of 'cc -dM -E' to --target-macros"
            ))),
            None => Ok(self),
        }
    }

    /// `base` is joined to the flag's path, if that does not start from the compiler's own directory.
    pub fn apply(&mut self, argument: &Argument, base: &Path) -> Result<(), Error> {
        let is_read = match argument {
            Argument::Valued(name, value) => self.apply_valued(name, value, base)?,
            Argument::Switch(flag) => self.apply_switch(flag),
            Argument::Input(_) | Argument::Foreign(_) | Argument::ResponseFile(_) => return Ok(()),
        };
        if let Some(origin) = &mut self.origin {
            origin.flags.push((argument.clone(), is_read));
        }
        Ok(())
    }

    /// Returns whether a check has any use for the flag.
    fn apply_valued(&mut self, name: &str, value: &OsStr, base: &Path) -> Result<bool, Error> {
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
            "-A" => config.macros.push(MacroOption::Assert(text.into_owned())),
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
            "-B" => config.search.system.push(base.join(value).join("include")),
            "-F" | "-iframework" => config.search.frameworks.push((base.join(value), name != "-F")),
            "--embed-dir" => config.search.resources.push(base.join(value)),
            "--sysroot" | "-isysroot" => {
                config.search.sysroot = Some(base.join(value));
                self.platform.note_sysroot(value.as_ref());
            }
            "-specs" => return Ok(self.apply_specs(value.as_ref())),
            "-Xclang" => {
                if self.awaits_clang_include {
                    config.forced_includes.push(file());
                }
                self.awaits_clang_include = text == "-include";
            }
            "-std" if !text.contains("++") => self.standard = Some(standard_named(&text)?),
            "-target" => self.platform.choose_target(TargetChoice::named(&text)),
            "--arch" => self.platform.choose_target(TargetChoice::of_kernel(&text)),
            "-arch" if let Some((arch @ (Arch::X86_64 | Arch::I386 | Arch::Aarch64), _)) = Arch::named(&text) => {
                self.platform.apple_arch = Some(arch);
            }
            "-arch" => self.platform.choose_target(TargetChoice::Unknown(format!("{text}-apple-darwin"))),
            "--target-macros" => {
                let version = self.platform.learn_from(&config.search.directory.join(base).join(value))?;
                config.search.compiler_version = version;
            }
            "--distinct-types" => {
                for name in text.split(',') {
                    config.dialect.add_distinct_type(typedef_name(name)?);
                }
            }
            "--compiler" => self.name_compiler(value, base)?,
            _ => return Ok(name == "-x"),
        }
        Ok(true)
    }

    /// A file of specs is never read. Those that choose a C library are known by their names.
    fn apply_specs(&mut self, file: &Path) -> bool {
        match &*file.file_stem().unwrap_or_default().to_string_lossy() {
            "nano" => self.config.search.specs = Some(Specs::Nano),
            "picolibc" => self.config.search.specs = Some(Specs::Picolibc),
            "musl-gcc" => self.config.macro_flags.push("-mmusl".to_owned()),
            _ => return false,
        }
        true
    }

    fn name_compiler(&mut self, program: &OsStr, base: &Path) -> Result<(), Error> {
        if let Some(reason) = refusal(program) {
            return Err(Error::Usage(reason));
        }
        self.use_compiler(&CompilerName::new(program, locate(program, base).as_deref()));
        self.names_compiler = true;
        Ok(())
    }

    /// The target so far stays, unless the compiler's name has one.
    pub(crate) fn use_compiler(&mut self, compiler: &CompilerName) {
        self.platform.family = compiler.family;
        if let Some(target) = &compiler.target {
            self.platform.choose_target(target.clone());
        }
        let search = &mut self.config.search;
        if compiler.prefix.is_some() || compiler.target.is_some() {
            search.compiler_prefix = compiler.prefix.clone();
        }
        search.compiler_version = compiler.version;
        search.queried = None;
        self.unknown_compiler = compiler.is_unknown.then(|| compiler.text.clone());
    }

    /// Returns whether a check has any use for the flag.
    fn apply_switch(&mut self, flag: &str) -> bool {
        self.notices.extend(notices::of_flag(flag));
        let is_warning_flag = self.warnings.apply(flag);
        if is_warning_flag {
            return true;
        }
        match flag {
            "-ansi" => self.standard = Some((Standard::C89, false)),
            "-trigraphs" | "-ftrigraphs" => self.config.dialect.trigraphs = true,
            "--sparse" => self.config.dialect.sparse = true,
            "-undef" => self.config.dialect.only_standard_macros = true,
            "-nostdinc" => self.config.search.no_standard_folders = true,
            "-nostdlibinc" => self.config.search.no_library_folders = true,
            "-nobuiltininc" => self.config.search.no_compiler_folder = true,
            "-fpreprocessed" => self.config.is_preprocessed = true,
            "-pthread" | "-posix" | "-EB" | "-EL" => self.config.macro_flags.push(flag.to_owned()),
            _ if ["-O", "-f", "-m"].iter().any(|family| flag.starts_with(family)) => {
                self.config.macro_flags.push(flag.to_owned());
            }
            _ => return false,
        }
        true
    }

    pub fn use_lang_c(&mut self) {
        self.config.for_lang_c = true;
    }

    pub fn target(&self) -> Target {
        self.platform.target(&self.config.macro_flags)
    }

    /// Major, minor and patch level of the compiler that ctyck imitates.
    pub fn compiler_version(&self, files: &Files) -> [u32; 3] {
        files.compiler_version(&self.target(), &self.config.search)
    }

    pub(super) fn dialect(&self, target: &Target, major_version: u32, flags: &[String]) -> Dialect {
        let (standard, gnu) = self.standard.unwrap_or((target.compiler.default_standard(major_version), true));
        with_features(Dialect { standard, gnu, ..self.config.dialect }, target, flags)
    }

    pub fn job(&self, path: PathBuf, language: Language, files: &Files) -> Job {
        self.job_among(path, language, files, &mut Controls::default())
    }

    /// For one of many jobs.
    pub(crate) fn job_among(&self, path: PathBuf, language: Language, files: &Files, controls: &mut Controls) -> Job {
        let mut config = Config { target: self.target(), ..self.config.clone() };
        config.is_preprocessed |= language == Language::Preprocessed;
        config.search.user.extend(folders_in("CPATH"));
        config.search.system.extend(folders_in("C_INCLUDE_PATH"));

        let family = config.target.compiler;
        let [major_version, ..] = files.compiler_version(&config.target, &config.search);
        config.dialect = self.dialect(&config.target, major_version, &config.macro_flags);

        let mut warnings = Cow::Borrowed(&self.warnings);
        if language == Language::Header {
            for flag in OFF_IN_HEADERS {
                warnings.to_mut().apply(flag);
            }
        }
        if config.dialect.sparse {
            // Macros for `__CHECKER__` repeat their arguments to compare their types, in code that is never compiled.
            warnings.to_mut().turn_off_unless_named(catalog::SEQUENCE_POINT);
        }
        if self.names_compiler {
            warnings.to_mut().promote_as_compiler();
        }
        let control = controls.resolve(&warnings, config.dialect.standard, family, major_version);

        let mut notices = self.notices.clone();
        if let Some(name) = &self.unknown_compiler {
            notices.push(format!("unknown compiler '{name}': checking as {family}; --compiler names another"));
        }
        let job = Job { path, config, control, text: None, focus: None, entry: None, notices, settings: None };
        Job { settings: self.origin.as_ref().map(|origin| describe(self, origin, &job, files)), ..job }
    }
}

fn folders_in(variable: &str) -> Vec<PathBuf> {
    let list = std::env::var_os(variable).filter(|list| !list.is_empty());
    let or_here = |folder: PathBuf| if folder.as_os_str().is_empty() { ".".into() } else { folder };
    list.map_or_else(Vec::new, |list| std::env::split_paths(&list).map(or_here).collect())
}

fn typedef_name(name: &str) -> Result<&str, Error> {
    let is_word = name.chars().all(|letter| letter.is_alphanumeric() || "_$".contains(letter));
    if is_word && name.starts_with(|first: char| !first.is_ascii_digit()) {
        Ok(name)
    } else {
        Err(Error::Usage(format!("'{name}' cannot be a distinct type: give the name of a typedef")))
    }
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
