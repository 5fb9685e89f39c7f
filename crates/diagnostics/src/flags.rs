//! gcc's warning options, and which rules they turn on.

use std::collections::BTreeMap;

use ctyck_target::{Family, Standard};

use crate::catalog::{self, ID_LIMIT};
use crate::compilers::{clang_rules, follow_clang, is_clang_warning, lacks};
use crate::control::Setting;
use crate::option_names::{GCC_WARNINGS, byte_count, implied_level, is_known, split_level};
use crate::{Control, Enabled, Rule, Severity};

/// The warning options of a command line. For one name the last option wins; a name beats its groups in any order.
#[derive(Clone, PartialEq, Eq, Hash, Debug, Default)]
pub struct WarningFlags {
    levels: BTreeMap<Box<str>, u8>,
    severities: BTreeMap<Box<str>, Severity>,
    /// Each `-W` option without those two letters, in their order, which matters to clang.
    written: Vec<Box<str>>,
    /// The last `-Werror` was meant for a compiler, and not for ctyck.
    promotes_as_compiler: bool,
    /// The `N` of options such as `-Wlarger-than=N`.
    byte_limits: BTreeMap<Box<str>, u64>,
    silent: bool,
    all_are_errors: bool,
    pedantic_errors: bool,
    permissive: Option<bool>,
    stops_at_first_error: bool,
    analyzes: bool,
    max_errors: u32,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Awareness {
    Given,
    /// A compiler has it, and ctyck does not.
    NeverGiven,
    Unknown,
}

/// On by default from C99 on, and members of `-Wimplicit`.
const IMPLICIT: [&str; 2] = ["implicit-int", "implicit-function-declaration"];

impl WarningFlags {
    /// Takes one argument of the command line. Returns `false` if it is not about warnings.
    pub fn apply(&mut self, flag: &str) -> bool {
        match flag {
            "-W" => self.written.push("extra".into()),
            "-pedantic" | "-pedantic-errors" => self.written.push("pedantic".into()),
            "-Werror" => self.promotes_as_compiler = false,
            _ => self.written.extend(flag.strip_prefix("-W").map(Box::from)),
        }
        match flag {
            "-w" => self.silent = true,
            "-W" => self.set("extra"),
            "-pedantic" => self.set("pedantic"),
            "-pedantic-errors" => {
                self.set("pedantic");
                self.pedantic_errors = true;
            }
            "-Werror" | "-Wno-error" => self.all_are_errors = flag == "-Werror",
            "-Werror-implicit-function-declaration" => return self.apply("-Werror=implicit-function-declaration"),
            "-Wfatal-errors" | "-Wno-fatal-errors" => self.stops_at_first_error = flag == "-Wfatal-errors",
            "-fpermissive" | "-fno-permissive" => self.permissive = Some(flag == "-fpermissive"),
            "-fanalyzer" | "-fno-analyzer" => self.analyzes = flag == "-fanalyzer",
            _ => return self.apply_with_value(flag),
        }
        true
    }

    fn apply_with_value(&mut self, flag: &str) -> bool {
        if let Some(count) = flag.strip_prefix("-fmax-errors=").or_else(|| flag.strip_prefix("-ferror-limit=")) {
            let Ok(count) = count.parse() else { return false };
            self.max_errors = count;
        } else if let Some(option) = flag.strip_prefix("-Werror=") {
            self.set(option);
            self.severities.insert(split_level(option).0.into(), Severity::Error);
        } else if let Some(option) = flag.strip_prefix("-Wno-error=") {
            self.severities.insert(split_level(option).0.into(), Severity::Warning);
        } else if let Some(option) = flag.strip_prefix("-Wno-") {
            self.levels.insert(split_level(option).0.into(), 0);
        } else if let Some(option) = flag.strip_prefix("-W").filter(|option| !option.contains(',')) {
            self.set(option);
        } else {
            return false;
        }
        true
    }

    fn set(&mut self, option: &str) {
        let (name, level) = split_level(option);
        self.levels.insert(name.into(), level);
        if let Some(limit) = option.split_once("larger-than=").and_then(|(_, size)| byte_count(size)) {
            self.byte_limits.insert(name.into(), limit);
        }
    }

    /// Takes a warning out of its groups. An option that names it still counts.
    pub fn turn_off_unless_named(&mut self, rule: &Rule) {
        self.levels.entry(rule.name.into()).or_insert(0);
    }

    /// A `-Werror` among the flags so far is to promote only the warnings that the compiler has.
    pub fn promote_as_compiler(&mut self) {
        self.promotes_as_compiler = true;
    }

    /// For the newest gcc.
    pub fn resolve(&self, standard: Standard) -> Control {
        self.resolve_for(standard, Family::Gcc, u32::MAX)
    }

    pub fn resolve_for(&self, standard: Standard, compiler: Family, major_version: u32) -> Control {
        let is_c99 = standard >= Standard::C99;
        let mut settings = vec![Setting::default(); ID_LIMIT];
        for rule in catalog::all() {
            settings[usize::from(rule.id)] = self.setting(rule.name, rule.enabled, is_c99);
        }
        if compiler == Family::Clang {
            follow_clang(&mut settings, &self.written, is_c99);
        }
        let promotes_any = self.all_are_errors || !self.severities.is_empty();
        if self.promotes_as_compiler && promotes_any {
            for rule in catalog::all().filter(|rule| lacks(compiler, major_version, rule)) {
                let setting = &mut settings[usize::from(rule.id)];
                setting.is_spared = true;
                if setting.severity == Some(Severity::Error) && !self.severities.contains_key(rule.name) {
                    setting.severity = None;
                }
            }
        }
        let has_sparse_errors = self.is_named_on("sparse-error");
        for rule in catalog::of_sparse() {
            let setting = &mut settings[usize::from(rule.id)];
            setting.is_spared = true;
            if has_sparse_errors {
                setting.severity.get_or_insert(Severity::Error);
            }
        }
        let byte_limits = self.byte_limits.iter().filter_map(|(name, &limit)| Some((catalog::find(name)?.id, limit)));
        Control {
            settings,
            compiler,
            byte_limits: byte_limits.collect(),
            silent: self.silent,
            analyzes: self.analyzes && !self.silent,
            lists_externals: false,
            all_are_errors: self.all_are_errors,
            pedantic_errors: self.pedantic_errors,
            permissive: self.permissive.unwrap_or(!is_c99 && !self.pedantic_errors),
            in_system_headers: self.is_named_on("system-headers"),
            max_errors: if self.stops_at_first_error { 1 } else { self.max_errors },
        }
    }

    fn is_named_on(&self, name: &str) -> bool {
        self.levels.get(name).is_some_and(|&level| level > 0)
    }

    fn setting(&self, name: &str, enabled: Enabled, is_c99: bool) -> Setting {
        let inherited = match (self.levels.get(name), enabled) {
            (_, Enabled::Always) => Setting::on(1),
            (Some(&level), _) => Setting::on(level),
            (None, _) if IMPLICIT.contains(&name) => match self.group("implicit", is_c99) {
                group if group.level > 0 || self.levels.contains_key("implicit") => group,
                _ => Setting::on(is_c99.into()),
            },
            (None, Enabled::ByDefault) => Setting::on(implied_level(name)),
            (None, Enabled::By(conditions)) => {
                let met = conditions.iter().filter_map(|condition| self.meets(condition, is_c99));
                match met.max() {
                    Some(severity) => Setting { severity, ..Setting::on(implied_level(name)) },
                    None => Setting::default(),
                }
            }
        };
        Setting { severity: self.severities.get(name).copied().or(inherited.severity), ..inherited }
    }

    fn group(&self, name: &str, is_c99: bool) -> Setting {
        let enabled = match name {
            "analyzer" if self.analyzes => Enabled::ByDefault,
            "all" | "extra" | "pedantic" => Enabled::By(&[]),
            "unused" | "implicit" => Enabled::By(&["all"]),
            _ => catalog::find(name).map_or(Enabled::By(&[]), |rule| rule.enabled),
        };
        self.setting(name, enabled, is_c99)
    }

    /// If a condition of [`Enabled::By`] holds, the severity that it hands down: `-Werror=GROUP` reaches the members,
    /// and `-Wno-error=GROUP` does not.
    fn meets(&self, condition: &str, is_c99: bool) -> Option<Option<Severity>> {
        let mut severity = None;
        for option in condition.split('&') {
            let (name, needed) = if option.contains('=') { split_level(option) } else { (option, 1) };
            let group = self.group(name, is_c99);
            if group.level < needed {
                return None;
            }
            if group.severity == Some(Severity::Error) {
                severity = group.severity;
            }
        }
        Some(severity)
    }

    /// What ctyck knows of `-Woption`.
    pub fn awareness(option: &str) -> Awareness {
        let name = split_level(option).0;
        let has_rules = || WarningFlags::rules_of(option).chain(clang_rules(name, true)).next().is_some();
        if catalog::find(name).is_some() || matches!(name, "system-headers" | "sparse-error") || has_rules() {
            Awareness::Given
        } else if is_known(name) || is_clang_warning(name) {
            Awareness::NeverGiven
        } else {
            Awareness::Unknown
        }
    }

    /// The name of every warning that ctyck or gcc has.
    pub fn known_names() -> impl Iterator<Item = &'static str> {
        let own = catalog::all().filter(|rule| rule.enabled != Enabled::Always).map(|rule| rule.name);
        own.chain(GCC_WARNINGS.split_ascii_whitespace())
    }

    /// The rules that `-Woption` turns on, beyond those that are on anyway, with its own rule.
    pub(crate) fn rules_of(option: &str) -> impl Iterator<Item = &'static Rule> {
        let mut with = WarningFlags::default();
        let without = WarningFlags::default();
        with.set(option);
        let is_on = |flags: &WarningFlags, rule: &Rule| flags.setting(rule.name, rule.enabled, false).level > 0;
        let name = split_level(option).0;
        catalog::all().filter(move |rule| rule.name == name || is_on(&with, rule) && !is_on(&without, rule))
    }
}
