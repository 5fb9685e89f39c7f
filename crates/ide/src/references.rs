//! What each name in a file stands for, as owned data.

use std::ops::Range;

use ctyck_diagnostics::Place;
use ctyck_scope::Wide;
use ctyck_source::Name;

/// Marks where the name goes in a type's declaration. No type's spelling contains it.
pub(crate) const NAME_PLACEHOLDER: &str = "\0";

#[derive(Default)]
pub(crate) struct References {
    /// A place in the file, which holds its text as it was checked.
    pub file: Option<Place>,
    pub occurrences: Vec<Occurrence>,
    pub types: Vec<TypeDescription>,
    /// The declarations in other files.
    pub places: Vec<Option<Place>>,
}

/// One use or declaration of a name.
pub(crate) struct Occurrence {
    pub start: u32,
    pub name: Name,
    /// An index into [`References::types`].
    pub ty: u32,
    pub declared: Declared,
    pub role: Role,
}

#[derive(Clone, Copy)]
pub(crate) enum Declared {
    /// At this offset of the same file.
    Here(u32),
    /// An index into [`References::places`].
    Elsewhere(u32),
}

#[derive(Clone, Copy)]
pub(crate) enum Role {
    Symbol { is_external: bool },
    Typedef,
    Tag,
    Member { offset: u64 },
    Enumerator(Wide),
}

pub(crate) struct TypeDescription {
    /// Declares [`NAME_PLACEHOLDER`].
    pub declaration: String,
    /// The declaration of each typedef in the type, outermost first.
    pub typedefs: Vec<String>,
    pub extent: Option<Extent>,
}

/// In bytes.
#[derive(Clone, Copy)]
pub(crate) struct Extent {
    pub size: u64,
    pub alignment: u32,
}

pub(crate) struct Meaning {
    /// As C would declare it.
    pub declaration: String,
    /// The declaration of each typedef in its type.
    pub typedefs: Vec<String>,
    pub extent: Option<Extent>,
    pub member_offset: Option<u64>,
    pub declared_at: Option<Place>,
    /// Its name, if another unit may define it.
    pub external_name: Option<Name>,
}

impl References {
    /// The name that holds a byte, or ends just before it.
    pub fn at(&self, offset: usize) -> Option<(Range<usize>, Meaning)> {
        let touches = |range: Range<usize>| range.start <= offset && offset <= range.end;
        let occurrence = self.occurrences.iter().rfind(|occurrence| touches(occurrence.range()))?;
        Some((occurrence.range(), self.meaning(occurrence)))
    }

    fn meaning(&self, &Occurrence { name, ty, declared, role, .. }: &Occurrence) -> Meaning {
        let ty = &self.types[ty as usize];
        let declaring = |name: &str| ty.declaration.replace(NAME_PLACEHOLDER, name);
        let mut typedefs = ty.typedefs.clone();
        let declaration = match role {
            Role::Enumerator(value) => format!("{} = {}", declaring(name.as_str()), value.get()),
            Role::Typedef if !typedefs.is_empty() => typedefs.remove(0),
            Role::Tag => declaring("").trim_end().to_owned(),
            _ => declaring(name.as_str()),
        };
        let declared_at = match declared {
            Declared::Here(offset) => self.file.as_ref().map(|file| file.moved_to(offset)),
            Declared::Elsewhere(index) => self.places[index as usize].clone(),
        };
        let member_offset = if let Role::Member { offset } = role { Some(offset) } else { None };
        let external_name = matches!(role, Role::Symbol { is_external: true }).then_some(name);
        Meaning { declaration, typedefs, extent: ty.extent, member_offset, declared_at, external_name }
    }
}

impl Occurrence {
    fn range(&self) -> Range<usize> {
        let start = self.start as usize;
        start..start + self.name.as_bytes().len()
    }
}
