//! Where marks come from: sparse's attributes, and the names of distinct typedefs.

use ctyck_diagnostics::{catalog, error, warning};
use ctyck_parser::ast::{self, Derivation, SpecifierKind};
use ctyck_scope::{Brand, MarkDifference, Marks, Symbol, SymbolData, SymbolFlags, Tag, Type};
use ctyck_source::Name;
use ctyck_target::builtins::SparseAttribute;

use super::is_bitwise;
use crate::Check;

impl<'a> Check<'_, 'a> {
    /// Among the specifiers, `address_space` and `noderef` qualify the type as `const` would.
    pub(crate) fn placed_by_specifiers(&mut self, list: ast::Specifiers<'a>, mut ty: Type) -> Type {
        for specifier in list {
            ty = match specifier.kind {
                SpecifierKind::Attributes(attributes) => self.placed_by_attributes(attributes, ty),
                SpecifierKind::Record(record) => self.placed_by_attributes(record.attributes, ty),
                SpecifierKind::Enum(_) => self.branded_as_its_enumerators(ty),
                _ => ty,
            };
        }
        ty
    }

    pub(crate) fn placed_by_attributes(&mut self, list: ast::Attributes<'a>, ty: Type) -> Type {
        let mut marks = Marks::default();
        for attribute in list {
            match SparseAttribute::find(attribute.name.name) {
                Some(SparseAttribute::Noderef) => marks.is_noderef = true,
                Some(SparseAttribute::AddressSpace) => {
                    let Some(space) = self.named_space(attribute) else { continue };
                    match marks.space.or(ty.innermost_element().marks().space) {
                        Some(other) if other != space => {
                            let message = format_args!("two address spaces for one type: '{other}' and '{space}'");
                            self.warn_of_marks(catalog::ADDRESS_SPACE, attribute.name.loc, message);
                        }
                        _ => marks.space = Some(space),
                    }
                }
                _ => {}
            }
        }
        if ty.holds_error() { ty } else { self.scopes.types.placed(ty, marks) }
    }

    /// `None` for the default space, whose number is 0.
    fn named_space(&mut self, attribute: &ast::Attribute<'a>) -> Option<Name> {
        let loc = attribute.name.loc;
        let number = match attribute.arguments {
            Some([ast::Expr { kind: ast::ExprKind::Identifier(name), .. }]) => return Some(*name),
            Some([number]) => self.narrow_integer_constant(number, "the number of an address space")?.integer(),
            _ => None,
        };
        match number {
            Some(0) => None,
            Some(number @ 1..) => Some(Name::new(&format!("address_space({number})"))),
            _ => {
                error!(
                    self.diagnostics,
                    INVALID_ATTRIBUTE, loc, "'address_space' takes one name, or one number that is not negative"
                );
                None
            }
        }
    }

    /// `bitwise` makes one new type for all the names of a declaration, of which `first` is the first.
    pub(crate) fn restricted_by_specifiers(
        &mut self,
        list: ast::Specifiers<'a>,
        first: Option<Name>,
        ty: Type,
    ) -> Type {
        let Some((attribute, name)) = find_attribute(list, SparseAttribute::Bitwise).zip(first) else { return ty };
        if ty.is_integer() && !is_bitwise(ty.brand()) {
            return self.scopes.types.branded(ty, Brand::Bitwise(name));
        }
        if !ty.holds_error() {
            warning!(
                self.diagnostics,
                ATTRIBUTES,
                attribute.name.loc,
                "attribute 'bitwise' is ignored: it needs a plain integer type, not {}",
                ty.quoted()
            );
        }
        ty
    }

    /// An enumerator has the brand of its value.
    #[inline]
    pub(crate) fn branded_as(&mut self, ty: Type, value: Option<Type>) -> Type {
        value.map_or(ty, |value| self.rebranded(ty, value.brand()))
    }

    /// An enum of restricted values is restricted itself. Its underlying type keeps the brand.
    fn branded_as_its_enumerators(&mut self, ty: Type) -> Type {
        let brand = ty.tag().and_then(Tag::underlying).and_then(Type::brand);
        brand.map_or(ty, |brand| self.scopes.types.branded(ty, brand))
    }

    /// The underlying type of an enum, with the `bitwise` brand that all its enumerators share.
    pub(crate) fn branded_as_all(&mut self, underlying: Type, mut enumerators: impl Iterator<Item = Symbol>) -> Type {
        let Some(first) = enumerators.next().map(Symbol::ty).filter(|ty| is_bitwise(ty.brand())) else {
            return underlying;
        };
        let is_shared = enumerators.all(|other| other.ty().brand() == first.brand());
        if is_shared { self.rebranded(underlying, first.brand()) } else { underlying }
    }

    /// An `extern` declaration need not say again where its object is. `extern typeof(x) x;` cannot.
    #[cold]
    pub(crate) fn placed_as_before(&mut self, data: &SymbolData, earlier: Type) -> Type {
        let own = data.ty.innermost_element().marks();
        let is_definition = data.is(SymbolFlags::DEFINED | SymbolFlags::TENTATIVE);
        let says_where = own.space.is_some() || own.is_noderef;
        if is_definition || says_where || data.ty.is_function() || data.ty.holds_error() {
            return data.ty;
        }
        self.scopes.types.placed(data.ty, earlier.innermost_element().marks())
    }

    /// The two declarations are compatible to C.
    #[cold]
    pub(crate) fn check_redeclared_marks(&mut self, data: &SymbolData, earlier: &SymbolData) {
        if data.ty.holds_error() || earlier.ty.holds_error() {
            return;
        }
        let Some(difference) = data.ty.mark_difference(earlier.ty) else { return };
        let name = data.name;
        let context = format_args!("'{name}' is redeclared as '{}', but it was '{}'", data.ty, earlier.ty);
        self.report_difference(difference, data.loc, context, Some((name, earlier.loc)));
    }
}

/// Whether sparse's `_Generic` takes two compatible types for different. A distinct typedef must not change a choice,
/// since the compiler knows nothing of it.
pub(crate) fn differ_to_sparse(a: Type, b: Type) -> bool {
    a.mark_difference(b).is_some_and(MarkDifference::is_of_sparse)
}

/// `force` counts anywhere in the words of a cast or a parameter, but not through a typedef or `typeof`.
pub(crate) fn is_forced(specifiers: ast::Specifiers, declarator: &ast::Declarator) -> bool {
    let is_in_specifiers = |list: ast::Specifiers| find_attribute(list, SparseAttribute::Force).is_some();
    let is_in_list = |list: ast::Attributes| list.iter().any(|attribute| is(attribute, SparseAttribute::Force));
    let is_in_derivation = |derivation: &Derivation| match *derivation {
        Derivation::Pointer { qualifiers, .. } => is_in_specifiers(qualifiers),
        Derivation::Attributes(list) => is_in_list(list),
        Derivation::Array(_) | Derivation::Function(_) => false,
    };
    is_in_specifiers(specifiers)
        || is_in_list(declarator.attributes)
        || declarator.derivations.iter().any(is_in_derivation)
}

fn find_attribute<'a>(list: ast::Specifiers<'a>, kind: SparseAttribute) -> Option<&'a ast::Attribute<'a>> {
    list.iter().find_map(|specifier| match specifier.kind {
        SpecifierKind::Attributes(list) | SpecifierKind::TypeAttributes(list) => {
            list.iter().find(|attribute| is(attribute, kind))
        }
        _ => None,
    })
}

fn is(attribute: &ast::Attribute, kind: SparseAttribute) -> bool {
    SparseAttribute::find(attribute.name.name) == Some(kind)
}
