//! A checked translation unit, for callers of the library.

use std::path::Path;
use std::sync::Arc;

use ctyck_diagnostics::{Finding, Place, Severity};
use ctyck_preprocess::Files;
use ctyck_project::Language;
use ctyck_scope::{Symbol, SymbolKind, Tag};
use ctyck_source::{Loc, Name, SourceFile};
use ctyck_unit::{Listings, Pipeline, Schedule, Unobserved, Wanted, with_large_stack};

use crate::types::{Record, Type};
use crate::{Error, Options};

/// Checks a `.c`, `.h` or `.i` file. Any other extension is read as `.c`.
///
/// # Errors
/// Only if the file cannot be read. What is wrong in it is among the unit's [findings](Unit::findings).
pub fn check_file(path: impl AsRef<Path>, options: &Options) -> Result<Unit, Error> {
    let path = path.as_ref();
    let files = Arc::<Files>::default();
    let file = files.read(path).map_err(|error| Error::Open(path.to_owned(), error))?;
    Ok(check(path, file, options, &files))
}

/// Checks text as if it were the file at `path`, which need not exist.
///
/// ```
/// use ctyck_driver::{Options, Severity, check_text};
///
/// let options = Options::from_flags(["-Wall"])?;
/// let unit = check_text("a.c", "void f(void) {\n  int idle;\n}\n", &options);
/// let [finding] = unit.findings() else { panic!() };
/// assert_eq!((finding.severity, finding.name()), (Severity::Warning, "unused-variable"));
/// assert_eq!((finding.place.line, finding.place.column), (2, 7));
/// # Ok::<(), ctyck_driver::Error>(())
/// ```
pub fn check_text(path: impl AsRef<Path>, text: impl Into<Vec<u8>>, options: &Options) -> Unit {
    check(path.as_ref(), Files::decode(text.into()), options, &Arc::default())
}

fn check(path: &Path, file: Arc<SourceFile>, options: &Options, files: &Arc<Files>) -> Unit {
    let job = options.job(path, Language::of_path(path), files);
    let wanted = options.wanted();
    with_large_stack(|| Unit::new(Pipeline::new(files, &job, file, wanted, Schedule::Isolated), wanted))
}

/// A translation unit after its check: the findings, and what stands at file scope at its end.
///
/// Types that are local to a function are released during the check, and none is handed out. All the others borrow the
/// unit, so none can outlive it:
///
/// ```compile_fail,E0597
/// let ty = {
///     let unit = ctyck_driver::check_text("a.c", "int n;", &Default::default());
///     unit.declaration("n").unwrap().ty
/// };
/// println!("{ty}");
/// ```
///
/// A unit stays on the thread that checked it. Its findings can be cloned and sent.
pub struct Unit {
    pipeline: Pipeline,
    findings: Vec<Finding>,
    code: Option<Listings>,
}

/// An ordinary identifier at file scope, with all of its declarations merged.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Declaration<'u> {
    /// The identifier.
    pub name: &'u str,
    /// What it names.
    pub kind: DeclarationKind,
    /// The composite of its declarations' types. For a typedef, the type that it stands for.
    pub ty: Type<'u>,
    /// Its definition, or else its last declaration. `None` if it is built in.
    pub place: Option<Place>,
}

/// What an ordinary identifier names.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub enum DeclarationKind {
    /// A variable.
    Object,
    /// A function.
    Function,
    /// A type.
    Typedef,
    /// A constant of an enum, with its value.
    Enumerator(i128),
}

impl Unit {
    pub(crate) fn new(mut pipeline: Pipeline, wanted: Wanted) -> Unit {
        let outcome = pipeline.run(wanted, &mut Unobserved);
        Unit {
            pipeline,
            findings: ctyck_diagnostics::without_ignored(outcome.findings),
            code: outcome.code.map(Listings::new),
        }
    }

    /// The errors and warnings, in the order of the source.
    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    /// Whether the unit is rejected.
    pub fn has_errors(&self) -> bool {
        self.findings.iter().any(|finding| finding.severity == Severity::Error)
    }

    /// The object, function, typedef or enumerator with this name.
    ///
    /// ```
    /// let text = "void fill(int n, int (*rows)[n - 1]) {}";
    /// let unit = ctyck_driver::check_text("a.c", text, &Default::default());
    /// assert_eq!(unit.declaration("fill").unwrap().ty.to_string(), "void (int, int (*)[])");
    /// ```
    pub fn declaration(&self, name: &str) -> Option<Declaration<'_>> {
        Some(self.describe(self.pipeline.scopes().file_symbol(Name::new(name))?))
    }

    /// The declarations outside system headers, in the order of the source.
    pub fn declarations(&self) -> Vec<Declaration<'_>> {
        let key = |symbol: Symbol| (symbol.loc(), Some(symbol.name()));
        self.in_order(self.pipeline.scopes().file_symbols(), key).map(|symbol| self.describe(symbol)).collect()
    }

    /// The struct or union with this tag. One that has only a typedef's name is found by [`Unit::declaration`].
    ///
    /// ```
    /// let options = ctyck_driver::Options::from_flags(["--target=i386-linux-gnu"])?;
    /// let unit = ctyck_driver::check_text("a.c", "struct sample { char unit; double value; };", &options);
    /// let layout = unit.record("sample").unwrap().layout().unwrap();
    /// assert_eq!((layout.size, layout.members[1].offset), (12, 4));
    /// # Ok::<(), ctyck_driver::Error>(())
    /// ```
    pub fn record(&self, tag: &str) -> Option<Record<'_>> {
        Record::new(self.pipeline.scopes().find_tag(Name::new(tag))?.item)
    }

    /// The structs and unions with a tag outside system headers, in the order of the source.
    pub fn records(&self) -> Vec<Record<'_>> {
        self.in_order(self.pipeline.scopes().file_tags(), |tag: Tag| (tag.loc(), tag.name()))
            .filter_map(Record::new)
            .collect()
    }

    /// A function's three-address code, an instruction or a label a line, as `ctyck --emit=tac` prints it.
    ///
    /// `None` unless [`Options::keep_code`] asked for it, the unit defines the function, and it has no errors.
    ///
    /// ```
    /// let options = ctyck_driver::Options::default().keep_code();
    /// let unit = ctyck_driver::check_text("a.c", "int next(int n) { return n + 1; }", &options);
    /// assert_eq!(unit.code("next").unwrap(), ["t0 := n + 1", "return t0"]);
    /// ```
    pub fn code(&self, function: &str) -> Option<Vec<&str>> {
        let lines = self.code.as_ref()?.lines(function)?;
        Some(lines.iter().map(String::as_str).collect())
    }

    fn in_order<T: Copy>(
        &self,
        all: impl Iterator<Item = T>,
        key: fn(T) -> (Loc, Option<Name>),
    ) -> impl Iterator<Item = T> {
        let sources = self.pipeline.sources();
        let loc = |item| key(item).0;
        let name = |item| key(item).1.map(Name::as_str);
        let mut own = Vec::from_iter(all.filter(|&item| !sources.is_in_system_header(loc(item))));
        // All that one macro declares has one place.
        own.sort_by_key(|&item| name(item));
        own.sort_by(|&a, &b| sources.compare(loc(a), loc(b)));
        own.into_iter()
    }

    fn describe(&self, symbol: Symbol) -> Declaration<'_> {
        let (kind, ty) = match symbol.kind() {
            SymbolKind::Object => (DeclarationKind::Object, symbol.ty()),
            SymbolKind::Function => (DeclarationKind::Function, symbol.ty()),
            SymbolKind::Typedef => {
                (DeclarationKind::Typedef, symbol.ty().typedef().map_or(symbol.ty(), |(_, aliased)| aliased))
            }
            SymbolKind::Enumerator => {
                (DeclarationKind::Enumerator(symbol.enumerator_value().unwrap_or(0)), symbol.ty())
            }
        };
        let place = Place::of(self.pipeline.sources(), symbol.loc());
        Declaration { name: symbol.name().as_str(), kind, ty: Type::new(ty), place }
    }
}
