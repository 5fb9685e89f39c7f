//! The checker's entry points, and the state that one external declaration needs.

use std::fmt::Arguments;
use std::rc::Rc;

use bumpalo::Bump;
use ctyck_diagnostics::{Class, Diagnostics, Rule, catalog};
use ctyck_literal::Literals;
use ctyck_parser::ast;
use ctyck_scope::{Compatibility, LayoutUses, Scopes, Symbol, Tag, Type};
use ctyck_source::{Loc, Name};
use ctyck_target::{Dialect, Standard, Target};
use ctyck_typed::{BoundValue, Expr, External, ExternalKind};
use rustc_hash::FxHashMap;

use crate::stmt::{FunctionContext, Jumps};
use crate::{Watch, end_of_unit, marks, predeclared};

/// Checks the external declarations of a translation unit, one at a time.
pub struct Checker {
    scopes: Scopes,
    dialect: Dialect,
    target: Target,
    diagnostics: Rc<Diagnostics>,
    va_list: Type,
    watch: Option<Watch>,
    layout_uses: Option<LayoutUses>,
}

impl Checker {
    pub fn new(dialect: Dialect, target: Target, diagnostics: Rc<Diagnostics>) -> Checker {
        let mut scopes = Scopes::new(target);
        let va_list = predeclared::declare_typedefs(&mut scopes);
        Checker { scopes, dialect, target, diagnostics, va_list, watch: None, layout_uses: None }
    }

    /// The result is valid until [`Checker::release`], which must come before the next declaration.
    pub fn external_declaration<'a>(
        &mut self,
        external: ast::ExternalDeclaration<'a>,
        arena: &'a Bump,
    ) -> External<'a> {
        let errors_before = self.diagnostics.error_count();
        let mut check = Check {
            scopes: &mut self.scopes,
            dialect: &self.dialect,
            target: &self.target,
            diagnostics: &self.diagnostics,
            watch: self.watch.as_mut(),
            layout_uses: self.layout_uses.as_mut().filter(|_| is_in_main_file(external, &self.diagnostics)),
            va_list: self.va_list,
            compatibility: Compatibility { tags_by_content: self.dialect.c23() },
            arena,
            mode: Mode::default(),
            has_errors: false,
            bounds: Vec::new(),
            written_addresses: Vec::new(),
            open_tags: Vec::new(),
            star_bound: None,
            being_inferred: None,
            undeclared: Default::default(),
            function: None,
            captured_locals: 0,
            jumps: Jumps::default(),
        };
        let diagnostics = check.diagnostics;
        let (loc, kind) = diagnostics.settling_fixes(|| check.external(external));
        External {
            loc,
            kind,
            locals: arena.alloc_slice_copy(check.scopes.locals()),
            labels: check.jumps.labels(arena),
            written_addresses: arena.alloc_slice_copy(&check.written_addresses),
            has_errors: check.has_errors || check.diagnostics.error_count() != errors_before,
        }
    }

    /// Releases all that only the last external declaration needed.
    pub fn release(&mut self) {
        if let Some(watch) = &mut self.watch {
            watch.clear();
        }
        self.scopes.release();
    }

    /// Makes the checks that need the whole unit.
    pub fn finish(&mut self) {
        if self.dialect.sparse {
            marks::report_deferred(&self.scopes, &self.diagnostics);
        }
        end_of_unit::check(&mut self.scopes, &self.diagnostics);
        self.scopes.release();
    }

    pub fn scopes(&self) -> &Scopes {
        &self.scopes
    }

    pub fn scopes_mut(&mut self) -> &mut Scopes {
        &mut self.scopes
    }

    /// From now on, fills a [`Watch`] for each external declaration.
    pub fn start_watching(&mut self, marker: Option<Name>) {
        self.watch = Some(Watch { marker, ..Watch::default() });
    }

    /// Until they are taken, collects the structs and unions whose layout the main file relies on.
    pub fn watch_layout_uses(&mut self) {
        self.layout_uses = Some(LayoutUses::default());
    }

    pub fn layout_uses_mut(&mut self) -> Option<&mut LayoutUses> {
        self.layout_uses.as_mut()
    }

    pub fn take_layout_uses(&mut self) -> Option<LayoutUses> {
        self.layout_uses.take()
    }

    /// Of the last external declaration, until [`Checker::release`].
    pub fn watch(&self) -> Option<&Watch> {
        self.watch.as_ref()
    }
}

/// What is collected for the unit alone must leave out its headers, which a replay does not check.
fn is_in_main_file(external: ast::ExternalDeclaration, diagnostics: &Diagnostics) -> bool {
    match external {
        ast::ExternalDeclaration::Declaration(declaration) => diagnostics.sources().is_in_main_file(declaration.loc),
        ast::ExternalDeclaration::Function(definition) => diagnostics.sources().is_in_main_file(definition.loc),
        _ => false,
    }
}

/// The context of the construct being checked.
#[derive(Clone, Copy, Default)]
pub(crate) struct Mode {
    /// Under `__extension__`.
    pub(crate) is_extension: bool,
    /// In an operand of `sizeof`, `typeof` or another operator that does not evaluate it.
    pub(crate) is_unevaluated: bool,
    /// Unevaluated, or in a branch that a constant rules out.
    pub(crate) is_dead: bool,
    /// In an association of `_Generic` that is not chosen.
    pub(crate) is_unselected: bool,
    /// In a static initializer, where gcc takes a `const` object for its value. clang does wherever it needs a constant.
    pub(crate) folds_objects: bool,
    /// Where a constant is required, so that comparisons and differences of addresses are worth working out.
    pub(crate) folds_addresses: bool,
    /// In the declaration of something deprecated, which may use other such things.
    pub(crate) is_deprecated: bool,
    /// In the type of a `_Generic` association, where `[*]` matches any length.
    pub(crate) is_association: bool,
}

impl Mode {
    pub(crate) fn in_initializer(self, is_static: bool) -> Mode {
        Mode { folds_objects: is_static, folds_addresses: is_static, ..self }
    }
}

/// The checking of one external declaration. Declarations, types, expressions and statements all nest in one another,
/// so their rules are methods of one type, each in the file of its topic.
pub(crate) struct Check<'c, 'a> {
    pub(crate) scopes: &'c mut Scopes,
    pub(crate) dialect: &'c Dialect,
    pub(crate) target: &'c Target,
    pub(crate) diagnostics: &'c Diagnostics,
    pub(crate) watch: Option<&'c mut Watch>,
    pub(crate) layout_uses: Option<&'c mut LayoutUses>,
    pub(crate) va_list: Type,
    pub(crate) compatibility: Compatibility,
    pub(crate) arena: &'a Bump,
    pub(crate) mode: Mode,
    /// The tree holds an error node or an error type, perhaps because of an error in an earlier declaration.
    pub(crate) has_errors: bool,
    /// The run-time array bounds of the types being built. Whoever starts a type removes its bounds again.
    pub(crate) bounds: Vec<BoundValue<'a>>,
    /// The address constants of static initializers as they were written, before folding.
    pub(crate) written_addresses: Vec<&'a Expr<'a>>,
    /// The tags whose bodies are being read.
    pub(crate) open_tags: Vec<Tag>,
    /// A `[*]` in the innermost parameter list.
    pub(crate) star_bound: Option<Loc>,
    /// A name whose own initializer is being read, and may not use it (C23 6.7.1p12).
    pub(crate) being_inferred: Option<Name>,
    /// The names reported as undeclared, each with the name that it is probably a typo for.
    pub(crate) undeclared: FxHashMap<Name, Option<Name>>,
    pub(crate) function: Option<FunctionContext<'a>>,
    /// How many locals were declared before the innermost block literal. Zero outside one.
    pub(crate) captured_locals: u32,
    pub(crate) jumps: Jumps<'a>,
}

impl<'c, 'a> Check<'c, 'a> {
    fn external(&mut self, external: ast::ExternalDeclaration<'a>) -> (Loc, ExternalKind<'a>) {
        let nothing = ExternalKind::Declarations(&[]);
        match external {
            ast::ExternalDeclaration::Declaration(declaration) => {
                (declaration.loc, ExternalKind::Declarations(self.declaration(declaration)))
            }
            ast::ExternalDeclaration::Function(definition) => {
                let function = self.function_definition(definition);
                (definition.loc, function.map_or(nothing, ExternalKind::Function))
            }
            ast::ExternalDeclaration::StaticAssert(assertion) => {
                self.static_assertion(assertion);
                (assertion.loc, nothing)
            }
            ast::ExternalDeclaration::Asm(asm) => (asm.loc, ExternalKind::Asm(self.file_scope_asm(asm))),
            ast::ExternalDeclaration::Empty(loc) => {
                pedantic!(self, loc, "ISO C does not allow an extra ';' outside a function");
                (loc, nothing)
            }
            ast::ExternalDeclaration::Pragma => (Loc::NONE, nothing),
            ast::ExternalDeclaration::OpenMp(pragma) => {
                self.pragma(pragma);
                (pragma.loc, nothing)
            }
            ast::ExternalDeclaration::Error(loc) => {
                self.has_errors = true;
                (loc, nothing)
            }
        }
    }

    #[inline]
    pub(crate) fn in_mode<T>(&mut self, mode: Mode, check: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.mode, mode);
        let result = check(self);
        self.mode = outer;
        result
    }

    #[inline]
    pub(crate) fn unevaluated<T>(&mut self, check: impl FnOnce(&mut Self) -> T) -> T {
        self.in_mode(Mode { is_unevaluated: true, is_dead: true, ..self.mode }, check)
    }

    #[inline]
    pub(crate) fn dead_if<T>(&mut self, is_dead: bool, check: impl FnOnce(&mut Self) -> T) -> T {
        self.in_mode(Mode { is_dead: self.mode.is_dead || is_dead, ..self.mode }, check)
    }

    #[inline]
    pub(crate) fn extension_if<T>(&mut self, is_extension: bool, check: impl FnOnce(&mut Self) -> T) -> T {
        self.in_mode(Mode { is_extension: self.mode.is_extension || is_extension, ..self.mode }, check)
    }

    #[inline]
    pub(crate) fn pedantic(&self, loc: Loc, message: Arguments) {
        self.extension(catalog::PEDANTIC, loc, message);
    }

    /// Reports what the draft of C2y adds, if `-pedantic` asks for an earlier version.
    pub(crate) fn c2y_feature(&self, loc: Loc, feature: Arguments) {
        since!(self, C2y, loc, "ISO C before C2y does not have {feature}");
    }

    #[inline]
    pub(crate) fn rule_for_feature(&self, since: Standard) -> Option<(Class, &'static Rule)> {
        self.diagnostics.rule_for_feature(since, self.dialect.standard).filter(|_| !self.mode.is_extension)
    }

    /// For a feature of C99 that has a warning of its own. That goes before all but `-pedantic` in C90.
    #[inline]
    pub(crate) fn rule_for_c99_feature(&self, own_rule: &'static Rule) -> Option<(Class, &'static Rule)> {
        match self.rule_for_feature(Standard::C99) {
            None | Some((Class::Warning, _)) if self.diagnostics.may_warn(own_rule) => Some((Class::Warning, own_rule)),
            general => general,
        }
    }

    /// Reports a feature of C23 that has a warning of its own, which adds to what `-pedantic` says.
    pub(crate) fn c23_feature(&self, own_rule: &'static Rule, loc: Loc, message: &str) {
        let (class, rule) = self.rule_for_feature(Standard::C23).unwrap_or((Class::Warning, own_rule));
        self.diagnostics.report(class, rule, loc, format_args!("{message}"));
    }

    /// Reports an extension that has a warning of its own.
    #[inline]
    pub(crate) fn extension(&self, rule: &'static Rule, loc: Loc, message: Arguments) {
        if self.diagnostics.may_warn(rule) && !self.mode.is_extension {
            self.diagnostics.report(Class::Pedwarn, rule, loc, message);
        }
    }

    #[inline]
    pub(crate) fn literals(&self) -> Literals<'c> {
        Literals { in_extension: self.mode.is_extension, ..Literals::new(self.dialect, self.target, self.diagnostics) }
    }

    #[inline]
    pub(crate) fn compatible(&self, a: Type, b: Type) -> bool {
        self.compatibility.holds(a, b)
    }

    /// Whether two pointed-to types are compatible but for `const`, `volatile` and `restrict`.
    #[inline]
    pub(crate) fn compatible_pointees(&self, a: Type, b: Type) -> bool {
        a.is_atomic() == b.is_atomic() && self.compatibility.holds_unqualified(a, b)
    }

    /// The error type, for a declaration whose error has been reported.
    pub(crate) fn error_type(&mut self) -> Type {
        self.has_errors = true;
        self.scopes.types.error
    }

    /// Removes and returns the bounds from index `start` on.
    #[inline(always)]
    pub(crate) fn take_bounds(&mut self, start: usize) -> &'a [BoundValue<'a>] {
        if self.bounds.len() == start { &[] } else { self.move_bounds(start) }
    }

    #[cold]
    fn move_bounds(&mut self, start: usize) -> &'a [BoundValue<'a>] {
        self.arena.alloc_slice_fill_iter(self.bounds.drain(start..))
    }

    #[inline]
    pub(crate) fn is_file_scope(&self) -> bool {
        self.scopes.depth() == 0
    }

    /// In a block or a parameter list.
    #[inline]
    pub(crate) fn is_local_scope(&self) -> bool {
        !self.is_file_scope()
    }

    pub(crate) fn current_function(&self) -> Option<Symbol> {
        self.function.as_ref().map(|function| function.symbol)
    }
}
