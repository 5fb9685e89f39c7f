//! The compiler and the target that the flags choose.

use std::path::Path;

use ctyck_preprocess::{Files, default_family};
use ctyck_target::{Arch, Family, LearningError, Learnt, Os, Target, Triple};

use crate::Error;

#[derive(Clone, Debug)]
pub(crate) enum TargetChoice {
    Known(Triple),
    /// The host stands in for it.
    Unknown(String),
    Learnt(Box<Target>),
}

impl TargetChoice {
    pub fn named(text: &str) -> TargetChoice {
        Triple::parse(text).map_or_else(|| TargetChoice::Unknown(text.to_owned()), TargetChoice::Known)
    }

    /// The kernel names an architecture as its own folders do, and gives the word size in another flag.
    pub fn of_kernel(folder: &str) -> TargetChoice {
        let arch = match folder {
            "x86" | "um" => "x86_64",
            "arm64" => "aarch64",
            "riscv" => "riscv64",
            "s390" => "s390x",
            "loongarch" => "loongarch64",
            _ => folder,
        };
        TargetChoice::named(&format!("{arch}-linux-gnu"))
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Platform {
    /// `None` for the one that is usual on the target.
    pub family: Option<Family>,
    /// `None` for the host.
    pub target: Option<TargetChoice>,
    /// Of Apple's `-arch`.
    pub apple_arch: Option<Arch>,
    /// The system whose SDK is the sysroot.
    pub apple_os: Option<Os>,
}

impl Platform {
    pub fn unknown_target(&self) -> Option<&str> {
        match &self.target {
            Some(TargetChoice::Unknown(name)) => Some(name),
            _ => None,
        }
    }

    /// A name that was not known is the name of what has been learnt.
    pub fn choose_target(&mut self, target: TargetChoice) {
        let is_learnt = matches!(self.target, Some(TargetChoice::Learnt(_)));
        if !(is_learnt && matches!(target, TargetChoice::Unknown(_))) {
            self.target = Some(target);
        }
    }

    pub fn note_sysroot(&mut self, sysroot: &Path) {
        let name = sysroot.file_name().unwrap_or_default().to_string_lossy();
        self.apple_os = match name.strip_suffix(".sdk") {
            Some(sdk) if sdk.starts_with("MacOSX") => Some(Os::MacOs),
            Some(sdk) if sdk.starts_with("iPhone") => Some(Os::Ios),
            _ => None,
        };
    }

    /// `--target-macros`. Returns the compiler's major version.
    pub fn learn_from(&mut self, path: &Path) -> Result<Option<u32>, Error> {
        let file = Files::default().read(path).map_err(Error::opening(path))?;
        let learnt = Target::learn(&String::from_utf8_lossy(file.text()), self.unknown_target());
        let Learnt { target, major_version } = learnt.map_err(|error| {
            Error::Usage(format!("cannot learn a target from '{}': {}", path.display(), learning_problem(error)))
        })?;
        self.target = Some(TargetChoice::Learnt(Box::new(target)));
        Ok(major_version)
    }

    /// `flags` are the `-m…` and `-f…` flags, in their order.
    pub fn target(&self, flags: &[String]) -> Target {
        let mut target = match &self.target {
            Some(TargetChoice::Learnt(target)) => **target,
            _ => {
                // The word size chooses another target, so it comes before the flags that adjust one.
                let triple = flags.iter().fold(self.triple(), |triple, flag| triple.with_flag(flag).unwrap_or(triple));
                Target::new(triple, self.family.unwrap_or_else(|| default_family(triple)))
            }
        };
        target.apply_flags(flags);
        target
    }

    fn triple(&self) -> Triple {
        let mut triple = match self.target {
            Some(TargetChoice::Known(triple)) => triple,
            _ => Target::host().triple,
        };
        let is_for_apple = self.apple_arch.is_some() || self.apple_os.is_some();
        if is_for_apple && self.target.is_none() {
            triple = Triple::new(triple.arch, self.apple_os.unwrap_or(Os::MacOs));
        }
        if triple.os.is_apple() {
            triple.arch = self.apple_arch.unwrap_or(triple.arch);
        }
        triple
    }
}

pub(crate) fn learning_problem(error: LearningError) -> String {
    match error {
        LearningError::Missing(name) => format!("the output of 'cc -dM -E' would define '{name}'"),
        LearningError::Unsupported(name) => format!("ctyck does not support its value of '{name}'"),
    }
}
