//! The declaration, layout and value of a name, from its type while that is alive.

use ctyck_check::Referent;
use ctyck_scope::{Kind, StoredValue, Symbol, SymbolKind, Tag, TagKind, Type};
use ctyck_source::{Name, SourceMap, Token};
use ctyck_unit::{Probe, Sight};

use crate::document::Document;
use crate::index::View;
use crate::probe::{ProbedText, Prober};
use crate::signature::Signature;

/// How many of a type's typedefs are spelled out.
const MAX_TYPEDEFS: usize = 8;
/// How many parts of a type are searched for them. There can be exponentially many.
const MAX_PARTS_SEARCHED: usize = 64;
const MAX_HOLES: usize = 12;

/// Code, and facts about it.
type Description = (String, Vec<String>);

/// Of the name that is spelled at an offset.
pub(super) fn describe(
    view: &View,
    prober: &mut Prober,
    document: &Document,
    name: Name,
    offset: usize,
) -> Option<Description> {
    let new_probe = |text| MeaningProbe { text, name, offset, description: None };
    prober.run(view, document, document.text.as_bytes().to_vec(), new_probe)?.description
}

struct MeaningProbe {
    text: ProbedText,
    name: Name,
    offset: usize,
    description: Option<Description>,
}

impl Probe for MeaningProbe {
    fn marker(&self) -> Option<Name> {
        None
    }

    fn tokens(&mut self, _: &mut Vec<Token>, _: usize, _: &SourceMap) {}

    fn look(&mut self, sight: &Sight) -> bool {
        let mut named = sight.watch.references.iter().filter(|reference| reference.referent.name() == Some(self.name));
        let is_there = |loc| self.text.offset_of(sight.sources.spelled_at(loc), sight.sources) == Some(self.offset);
        self.description =
            named.find(|reference| is_there(reference.loc)).map(|found| of_referent(found.referent, sight));
        self.description.is_some()
    }
}

fn of_referent(referent: Referent, sight: &Sight) -> Description {
    match referent {
        Referent::Symbol(symbol) => of_symbol(symbol, sight),
        Referent::Member { name, ty, offset, .. } => {
            let layout = extent(ty).into_iter().chain([format!("offset {offset}")]);
            (with_typedefs(ty.declaring(name.as_str()), ty), vec![Vec::from_iter(layout).join(", ")])
        }
        Referent::Tag(tag) => {
            let body = tag.body().filter(|body| !body.has_errors && !body.has_variable_size);
            let extent = body.map(|body| format!("size {}, alignment {}", body.size, body.align));
            (tag.to_string(), extent.into_iter().chain(holes(tag)).collect())
        }
        Referent::Label(name, _) => (format!("{name}:"), Vec::new()),
    }
}

fn of_symbol(symbol: Symbol, sight: &Sight) -> Description {
    let name = symbol.name().as_str();
    let ty = symbol.ty();
    let mut facts = Vec::from_iter(extent(ty));
    let mut declaration = ty.declaring(name);
    match symbol.kind() {
        SymbolKind::Typedef => {
            facts.extend(ty.record().and_then(holes));
            return (typedefs_in(ty).join("\n"), facts);
        }
        SymbolKind::Function => {
            facts.clear();
            let signature = Signature::of_declared(sight, name, ty, symbol.loc(), None);
            declaration = signature.map_or(declaration, |signature| signature.label);
        }
        SymbolKind::Object | SymbolKind::Enumerator => {
            let parts = symbol.get().constant.filter(|_| ty.is_integer());
            if let Some(StoredValue::Integer(value)) = parts.and_then(|parts| parts.get(0)).map(|part| part.value) {
                declaration += &format!(" = {}", value.get());
            }
        }
    }
    (with_typedefs(declaration, ty), facts)
}

fn extent(ty: Type) -> Option<String> {
    let size = ty.size().filter(|_| !ty.holds_error())?;
    Some(format!("size {size}, alignment {}", ty.align()))
}

/// The whole bytes of a struct that no member takes.
fn holes(tag: Tag) -> Option<String> {
    let body =
        tag.body().filter(|body| tag.kind() == TagKind::Struct && !body.has_errors && !body.has_variable_size)?;
    let bytes = |count: u64| if count == 1 { "1 byte".to_owned() } else { format!("{count} bytes") };
    let mut holes = Vec::new();
    let mut end = 0;
    for member in body.members.iter().filter(|member| !member.is_padding()) {
        if member.offset > end {
            let next = member.name.map_or("an anonymous member".to_owned(), |name| format!("'{name}'"));
            holes.push(format!("{} before {next}", bytes(member.offset - end)));
        }
        let size = match member.bit_field {
            Some(bits) => (u64::from(bits.first_bit) + u64::from(bits.width)).div_ceil(8),
            None => member.ty.size().unwrap_or(0),
        };
        end = end.max(member.offset.saturating_add(size));
    }
    if body.size > end {
        holes.push(format!("{} at the end", bytes(body.size - end)));
    }
    let left_out = holes.len().saturating_sub(MAX_HOLES);
    holes.truncate(MAX_HOLES);
    let more = if left_out > 0 { format!(" and {left_out} more") } else { String::new() };
    (!holes.is_empty()).then(|| format!("padding: {}{more}", holes.join(", ")))
}

fn with_typedefs(declaration: String, ty: Type) -> String {
    Vec::from_iter([declaration].into_iter().chain(typedefs_in(ty))).join("\n")
}

/// Outermost first.
fn typedefs_in(ty: Type) -> Vec<String> {
    let mut found = Vec::new();
    let mut pending = vec![ty];
    for _ in 0..MAX_PARTS_SEARCHED {
        let Some(ty) = pending.pop() else { break };
        match (ty.typedef(), ty.kind()) {
            (Some((name, aliased)), _) if found.iter().all(|&(known, _)| known != name) => {
                found.push((name, aliased));
                pending.push(aliased);
            }
            (None, Kind::Pointer(part) | Kind::Array(part, _)) => pending.push(part),
            (None, Kind::Function(function)) => {
                pending.extend(function.parameters.iter().rev().chain([function.result]))
            }
            _ => {}
        }
    }
    let declared = |&(name, aliased): &(Name, Type)| format!("typedef {};", aliased.declaring(name.as_str()));
    found.iter().take(MAX_TYPEDEFS).map(declared).collect()
}
