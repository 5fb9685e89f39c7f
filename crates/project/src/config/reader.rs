//! From the text of a `ctyck.toml` to its settings, or to the place of its first fault.

use std::ffi::OsString;
use std::path::Path;

use ctyck_diagnostics::Place;
use ctyck_host::paths;
use ctyck_preprocess::Files;
use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue};

use super::patterns::Patterns;
use super::{ConfigFile, NamedFile, Override, invalid};
use crate::Error;
use crate::command_line::{Argument, Options, notice_of_own_flag, response_files, split_arguments};

const VERSION: &str = "1";
const MAX_BYTES: usize = 1 << 20;
const MAX_CONFIGURATIONS: usize = 256;

const TOP_KEYS: &[&str] =
    &["baseline", "configuration", "database", "distinct-types", "exclude", "flags", "override", "version"];
const CONFIGURATION_KEYS: &[&str] = &["compiler", "flags", "target"];
const OVERRIDE_KEYS: &[&str] = &["files", "flags"];

type Value<'t> = Spanned<DeValue<'t>>;

pub(super) fn read(path: &Path) -> Result<ConfigFile, Error> {
    let here = paths::here();
    let file = Files::default().read(path).map_err(Error::opening(path))?;
    let start = Place::in_file(paths::shown(&here.join(path), &here).into(), file.clone(), 0);
    let folder = paths::canonical(&path.with_file_name("."));
    let mut reader = SettingsReader { start, config: ConfigFile { folder, ..ConfigFile::default() } };
    if file.text().len() > MAX_BYTES {
        return Err(reader.error(0, format!("the settings are longer than the limit of {} MiB", MAX_BYTES >> 20)));
    }
    let text =
        str::from_utf8(file.text()).map_err(|error| reader.error(error.valid_up_to(), "this is not UTF-8".into()))?;
    let table = DeTable::parse(text).map_err(|error| {
        let offset = error.span().map_or(0, |span| span.start);
        reader.error(offset, format!("invalid TOML: {}", error.message()))
    })?;
    reader.read_top(table.get_ref())?;
    Ok(reader.config)
}

struct SettingsReader {
    start: Place,
    config: ConfigFile,
}

impl SettingsReader {
    fn read_top(&mut self, table: &DeTable) -> Result<(), Error> {
        // A later version may have other keys, so this is looked at first.
        if let Some(version) = table.get("version")
            && version.get_ref().as_integer().is_none_or(|number| number.as_str() != VERSION)
        {
            return Err(self.error_at(version, format!("this ctyck reads only version {VERSION} of the settings")));
        }
        for (key, value) in table {
            match &**key.get_ref() {
                "version" => {}
                "database" => self.config.database = Some(self.named_file(value)?),
                "baseline" => self.config.baseline = Some(self.named_file(value)?),
                "flags" => {
                    let flags = self.flags(value)?;
                    self.config.flags.extend(flags);
                }
                "distinct-types" => {
                    for name in self.strings(value)? {
                        let flag = self.flag_with_value("--distinct-types", name)?;
                        self.config.flags.push(flag);
                    }
                }
                "exclude" => self.config.excluded = self.patterns(value)?,
                "configuration" => {
                    let mut tables = Vec::from_iter(self.table(value)?);
                    tables.sort_by_key(|(name, _)| name.span().start);
                    if let Some((name, _)) = tables.get(MAX_CONFIGURATIONS) {
                        let message = format!("there are more configurations than the limit of {MAX_CONFIGURATIONS}");
                        return Err(self.error(name.span().start, message));
                    }
                    for (name, value) in tables {
                        let flags = self.read_configuration(value)?;
                        self.config.configurations.push((name.get_ref().to_string(), flags));
                    }
                }
                "override" => {
                    for each in self.array(value, "a list of tables: write '[[override]]'")? {
                        let each = self.read_override(each)?;
                        self.config.overrides.push(each);
                    }
                }
                _ => return Err(self.unknown_key(key, TOP_KEYS)),
            }
        }
        Ok(())
    }

    fn read_override(&mut self, value: &Value) -> Result<Override, Error> {
        let mut files = None;
        let mut flags = Vec::new();
        for (key, value) in self.table(value)? {
            match &**key.get_ref() {
                "files" => files = Some(self.patterns(value)?),
                "flags" => flags = self.flags(value)?,
                _ => return Err(self.unknown_key(key, OVERRIDE_KEYS)),
            }
        }
        let files = files.ok_or_else(|| self.error_at(value, "this override has no 'files'".into()))?;
        Ok(Override { files, flags })
    }

    fn read_configuration(&mut self, value: &Value) -> Result<Vec<Argument>, Error> {
        let mut compiler = None;
        let mut target = None;
        let mut flags = Vec::new();
        for (key, value) in self.table(value)? {
            match &**key.get_ref() {
                "compiler" => compiler = Some(self.flag_with_value("--compiler", value)?),
                "target" => target = Some(self.flag_with_value("-target", value)?),
                "flags" => flags = self.flags(value)?,
                _ => return Err(self.unknown_key(key, CONFIGURATION_KEYS)),
            }
        }
        Ok(compiler.into_iter().chain(target).chain(flags).collect())
    }

    fn flag_with_value(&self, name: &'static str, value: &Value) -> Result<Argument, Error> {
        let flag = Argument::Valued(name, self.string(value)?.into());
        let mut options = Options::default();
        let tried = options.apply(&flag, &self.config.folder).and_then(|()| options.with_known_target());
        tried.map(|_| flag).map_err(|error| self.error_at(value, error.to_string()))
    }

    fn named_file(&self, value: &Value) -> Result<NamedFile, Error> {
        let path = paths::shown(&self.config.folder.join(self.string(value)?), &paths::here());
        let path = if path.as_os_str().is_empty() { ".".into() } else { path };
        Ok(NamedFile { path, place: self.place(value.span().start) })
    }

    fn patterns(&self, value: &Value) -> Result<Patterns, Error> {
        let mut patterns = Patterns::default();
        for each in self.strings(value)? {
            patterns
                .add(self.string(each)?)
                .map_err(|error| self.error_at(each, format!("invalid pattern: {}", error.msg)))?;
        }
        Ok(patterns)
    }

    fn flags(&mut self, value: &Value) -> Result<Vec<Argument>, Error> {
        let items = self.strings(value)?;
        let mut words = Vec::new();
        for item in items {
            let word = self.string(item)?;
            let is_two_flags = word.contains(" -") && !word.starts_with("-D");
            if is_two_flags {
                return Err(self.error_at(item, "each flag must be a string of its own".into()));
            }
            words.push(OsString::from(word));
        }
        let item_of = |word: &str| items.iter().find(|item| item.get_ref().as_str() == Some(word)).unwrap_or(value);
        let arguments =
            split_arguments(words, &self.config.folder).map_err(|error| self.error_at(value, error.to_string()))?;
        let mut options = Options::default();
        for argument in &arguments {
            let word = match argument {
                Argument::Foreign(word) => word.to_string_lossy(),
                Argument::Input(path) => path.to_string_lossy(),
                flag => {
                    options
                        .apply(flag, &self.config.folder)
                        .map_err(|error| self.error_at(value, error.to_string()))?;
                    if let Argument::Switch(flag) = flag {
                        self.config.notices.extend(notice_of_own_flag(flag));
                    }
                    continue;
                }
            };
            return Err(self.error_at(item_of(&word), format!("'{word}' is not one of the compiler's flags")));
        }
        options.with_known_target().map_err(|error| self.error_at(value, error.to_string()))?;
        self.config.response_files.extend(response_files(&arguments).map(Path::to_owned));
        Ok(arguments)
    }

    fn strings<'v, 't>(&self, value: &'v Value<'t>) -> Result<&'v [Value<'t>], Error> {
        self.array(value, "a list of strings")
    }

    fn array<'v, 't>(&self, value: &'v Value<'t>, wanted: &str) -> Result<&'v [Value<'t>], Error> {
        value.get_ref().as_array().map(|array| &array[..]).ok_or_else(|| self.wrong_type(value, wanted))
    }

    fn table<'v, 't>(&self, value: &'v Value<'t>) -> Result<&'v DeTable<'t>, Error> {
        value.get_ref().as_table().ok_or_else(|| self.wrong_type(value, "a table"))
    }

    fn string<'v>(&self, value: &'v Value) -> Result<&'v str, Error> {
        value.get_ref().as_str().ok_or_else(|| self.wrong_type(value, "a string"))
    }

    fn wrong_type(&self, value: &Value, wanted: &str) -> Error {
        self.error_at(value, format!("this value must be {wanted}"))
    }

    fn unknown_key(&self, key: &Spanned<DeString>, known: &[&str]) -> Error {
        let name = key.get_ref();
        let distance = |known: &&&str| strsim::osa_distance(name, known);
        let nearest = known.iter().filter(|known| distance(known) <= known.len().div_ceil(3)).min_by_key(distance);
        let hint = match nearest {
            Some(nearest) => format!("did you mean '{nearest}'?"),
            None => format!("the keys here are {}", known.join(", ")),
        };
        self.error(key.span().start, format!("unknown key '{name}'; {hint}"))
    }

    fn error_at(&self, value: &Value, message: String) -> Error {
        self.error(value.span().start, message)
    }

    fn error(&self, offset: usize, message: String) -> Error {
        invalid(self.place(offset), message)
    }

    fn place(&self, offset: usize) -> Place {
        self.start.moved_to(offset.min(self.start.file_text().len()) as u32)
    }
}
