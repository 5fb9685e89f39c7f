//! clang's `overloadable`: several functions of one name.
//!
//! The first has the name itself, and the others `name.2`, `name.3` and so on. So each is an ordinary symbol, and a
//! header's recording holds them as it holds any other.

use ctyck_scope::{AttributeFlags, Attributes, Symbol, SymbolData, Type};
use ctyck_source::{Name, Spelling};

use crate::Check;

/// Of the overload at `index`, from 0.
fn name_of_overload(name: Name, index: usize) -> Name {
    if index == 0 { name } else { Name::new(&format!("{name}.{}", index + 1)) }
}

impl Check<'_, '_> {
    /// The visible functions of that name, in the order of their declarations.
    pub(crate) fn overloads(&mut self, name: Name) -> Vec<Symbol> {
        let visible = (0..).map_while(|index| self.scopes.find(name_of_overload(name, index)).map(|found| found.item));
        visible.take_while(|symbol| symbol.ty().is_function()).collect()
    }

    /// The name under which a function of this type is declared.
    pub(super) fn overload_name(
        &mut self,
        name: Name,
        ty: Type,
        attributes: &mut Option<Attributes>,
        is_definition: bool,
    ) -> Name {
        let flags = attributes.map(|attributes| attributes.flags).unwrap_or_default();
        let is_marked = flags.contains(AttributeFlags::OVERLOADED);
        if !is_marked && !self.scopes.find(name).is_some_and(|first| first.item.has(AttributeFlags::OVERLOADED)) {
            return name;
        }
        let overloads = self.overloads(name);
        let is_conditional = flags.contains(AttributeFlags::CONDITIONAL);
        let is_redeclared = |earlier: &Symbol| {
            // Conditions are not compared, so two definitions that have them are taken to differ.
            let differs = is_conditional && is_definition && earlier.is(ctyck_scope::SymbolFlags::DEFINED);
            !differs && earlier.has(AttributeFlags::CONDITIONAL) == is_conditional && self.takes_same(earlier.ty(), ty)
        };
        let index = overloads.iter().position(is_redeclared).unwrap_or(overloads.len());
        if let Some(&first) = overloads.first().filter(|_| index > 0) {
            self.mark_overloaded(first);
        }
        let own_name = name_of_overload(name, index);
        if is_marked {
            // Its symbol is mangled, so no function of another file is the same by name.
            let label = Spelling::new(format!("{name}.{}", index + 1).as_bytes());
            attributes.get_or_insert_default().asm_label.get_or_insert(label);
        }
        own_name
    }

    /// One function of the name may lack the attribute, but a call has to know that there are others.
    fn mark_overloaded(&mut self, first: Symbol) {
        if !first.has(AttributeFlags::OVERLOADED) && self.is_file_scope() {
            let mut attributes = first.attributes();
            attributes.flags |= AttributeFlags::OVERLOADED;
            let attributes = Some(self.scopes.types.store(attributes, false));
            self.scopes.declare_linked(SymbolData { attributes, ..first.get() });
        }
    }

    fn takes_same(&self, a: Type, b: Type) -> bool {
        let (Some(a), Some(b)) = (a.function(), b.function()) else { return false };
        a.is_variadic == b.is_variadic
            && a.parameters.len() == b.parameters.len()
            && a.parameters.iter().zip(b.parameters.iter()).all(|(a, b)| a.canonical() == b.canonical())
    }
}
