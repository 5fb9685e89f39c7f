//! Types and scopes, driven without any syntax. These tests also run under Miri, so they touch no file.

mod laws;
mod lifetimes;
mod misuse;
mod replay;

use ctyck_scope::{Field, RecordOptions, Recording, ScopeKind, Scopes, Tag, TagKind, Type};
use ctyck_source::{Loc, Name};
use ctyck_target::Target;

const HERE: Loc = Loc::from_raw(1);

fn scopes() -> Scopes {
    Scopes::new(Target::X86_64_LINUX)
}

fn declare_struct(scopes: &mut Scopes, name: &str) -> (Tag, Type) {
    let tag = scopes.declare_tag(TagKind::Struct, Some(Name::new(name)), HERE);
    (tag, scopes.tag_type(tag))
}

fn complete(scopes: &mut Scopes, tag: Tag, ty: Type) {
    let field = Field { name: Some(Name::new("member")), loc: HERE, ty, width: None, attributes: None };
    let (body, _) = scopes.types.lay_out(tag, &[field], RecordOptions::default());
    scopes.complete_tag(tag, body);
}

fn within<T>(scopes: &mut Scopes, kind: ScopeKind, work: impl FnOnce(&mut Scopes) -> T) -> T {
    scopes.open(kind, HERE);
    let result = work(scopes);
    scopes.close();
    result
}

/// Makes enough temporary types to write over any that were released.
fn churn(scopes: &mut Scopes) {
    within(scopes, ScopeKind::Function, |scopes| {
        let (_, mut ty) = declare_struct(scopes, "churn");
        for _ in 0..50 {
            ty = scopes.types.pointer(ty);
        }
    });
    scopes.release();
}

fn record(scopes: &mut Scopes, work: impl FnOnce(&mut Scopes)) -> Recording {
    scopes.begin_recording();
    work(scopes);
    scopes.release();
    scopes.end_recording()
}
