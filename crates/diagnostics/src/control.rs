//! Which severity a finding gets.

use ctyck_target::{Family, Standard};

use crate::{Rule, WarningFlags};

/// How serious the reporting stage takes a finding to be. These are gcc's four kinds.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Class {
    Error,
    /// An error from C99 on, which `-fpermissive` and `-Wno-error=NAME` lower and `-Wno-NAME` silences.
    Permerror,
    /// A violation of the standard that gcc lets pass with a warning, and `-pedantic-errors` does not.
    Pedwarn,
    Warning,
}

/// Whether a finding fails the check.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
pub enum Severity {
    /// The code is accepted.
    Warning,
    /// The code is rejected.
    Error,
}

impl Severity {
    /// `"warning"` or `"error"`.
    pub fn as_str(self) -> &'static str {
        match self {
            Severity::Warning => "warning",
            Severity::Error => "error",
        }
    }
}

/// What the options, or a pragma, say of one rule.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, Default)]
pub(crate) struct Setting {
    /// Zero when it is off.
    pub level: u8,
    pub severity: Option<Severity>,
    /// `-Werror` passes it by, since the compiler that is imitated lacks it.
    pub is_spared: bool,
}

impl Setting {
    pub fn on(level: u8) -> Setting {
        Setting { level, ..Setting::default() }
    }
}

/// [`WarningFlags`], worked out for each rule.
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub struct Control {
    pub(crate) settings: Vec<Setting>,
    pub(crate) compiler: Family,
    /// By the id of a rule such as `larger-than`.
    pub(crate) byte_limits: Vec<(u16, u64)>,
    pub(crate) silent: bool,
    pub(crate) analyzes: bool,
    pub(crate) lists_externals: bool,
    pub(crate) all_are_errors: bool,
    pub(crate) pedantic_errors: bool,
    pub(crate) permissive: bool,
    pub(crate) in_system_headers: bool,
    /// Zero for no limit.
    pub(crate) max_errors: u32,
}

impl Default for Control {
    fn default() -> Control {
        WarningFlags::default().resolve(Standard::C17)
    }
}

impl Control {
    /// Whether `-fanalyzer` is on.
    pub fn analyzes(&self) -> bool {
        self.analyzes
    }

    /// Whether the unit is to list what it defines and refers to, for `-Wproject`.
    #[inline]
    pub fn lists_externals(&self) -> bool {
        self.lists_externals
    }

    /// One unit's `-Wproject` needs the lists of all, whatever their own flags say.
    pub fn list_externals(&mut self) {
        self.lists_externals = true;
    }

    /// With every warning off.
    pub fn silent() -> Control {
        let default = Control::default();
        Control { settings: vec![Setting::default(); default.settings.len()], silent: true, ..default }
    }

    /// As under `-w`, which no pragma undoes.
    pub fn is_silent(&self) -> bool {
        self.silent
    }

    /// Undoes `-fmax-errors` and `-Wfatal-errors`.
    pub fn lift_error_limit(&mut self) {
        self.max_errors = 0;
    }

    /// Whether a finding is an error because it breaks a rule of C, and not because an option has promoted it.
    pub(crate) fn is_breach(&self, class: Class, severity: Severity) -> bool {
        severity == Severity::Error
            && match class {
                Class::Error => true,
                Class::Permerror => !self.permissive,
                Class::Pedwarn => self.pedantic_errors,
                Class::Warning => false,
            }
    }

    pub(crate) fn setting(&self, rule: &Rule) -> Setting {
        self.settings[usize::from(rule.id)]
    }

    /// The severity of a warning that has no place in a unit, such as one across files.
    pub fn warning_severity(&self, rule: &Rule) -> Option<Severity> {
        self.severity(Class::Warning, self.setting(rule), || false)
    }

    pub(crate) fn severity(
        &self,
        class: Class,
        setting: Setting,
        is_system_code: impl FnOnce() -> bool,
    ) -> Option<Severity> {
        if class == Class::Error {
            return Some(Severity::Error);
        }
        if setting.level == 0 {
            return None;
        }
        if class == Class::Permerror && !self.permissive && setting.severity != Some(Severity::Warning) {
            // To clang it is a warning that is an error by default, and so is not given in system headers.
            let is_hidden = self.compiler == Family::Clang && !self.in_system_headers && is_system_code();
            return (!is_hidden).then_some(Severity::Error);
        }
        if self.silent || !self.in_system_headers && is_system_code() {
            return None;
        }
        let is_error = self.all_are_errors && !setting.is_spared || class == Class::Pedwarn && self.pedantic_errors;
        Some(setting.severity.unwrap_or(if is_error { Severity::Error } else { Severity::Warning }))
    }
}
