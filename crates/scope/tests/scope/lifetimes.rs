//! Each decision to keep or release, tested without any syntax.

use ctyck_scope::{Length, Qualifiers, ScopeKind, SymbolData, SymbolKind};
use ctyck_source::{Name, Spelling};

use crate::{HERE, churn, complete, declare_struct, scopes, within};

#[test]
fn two_parameter_lists_declare_two_tags_that_outlive_them() {
    let scopes = &mut scopes();
    let (tag, first) = within(scopes, ScopeKind::Parameters, |scopes| declare_struct(scopes, "box"));
    let (_, second) = within(scopes, ScopeKind::Parameters, |scopes| declare_struct(scopes, "box"));
    scopes.release();
    churn(scopes);
    assert!(first != second && !first.is_temporary());
    assert_eq!(first.to_string(), "struct box");
    assert!(tag.is_from_parameter_list() && tag.scope_depth().is_none());
    assert!(scopes.find_tag(Name::new("box")).is_none());
}

#[test]
fn a_body_takes_its_tags_and_all_built_from_them_with_it() {
    let scopes = &mut scopes();
    let permanent = scopes.types.stats().permanent_types;
    let (local, shared) = within(scopes, ScopeKind::Function, |scopes| {
        let (_, ty) = declare_struct(scopes, "scratch");
        (scopes.types.pointer(ty), scopes.types.pointer(scopes.types.int()))
    });
    assert!(local.is_temporary() && !shared.is_temporary());
    scopes.release();
    let stats = scopes.types.stats();
    assert_eq!((stats.released_types, stats.kept_types, stats.permanent_types), (2, 0, permanent + 1));
    assert_eq!(local.is_released(), cfg!(debug_assertions));
}

#[test]
fn a_local_typedef_or_a_bound_makes_a_type_temporary() {
    let types = &mut scopes().types;
    let int = types.int();
    let bound = types.new_bound(Spelling::new(b"n"));
    let local = types.typedef(Name::new("local"), int, true);
    let variable = types.array(int, Length::Variable(bound));
    for part in [local, variable] {
        let pointer = types.pointer(part);
        assert!(types.function(pointer, &[], false, true).is_temporary());
    }
    assert!(!types.pointer(local).canonical().is_temporary());
}

#[test]
fn a_type_that_escapes_into_a_declaration_with_linkage_is_kept() {
    let scopes = &mut scopes();
    let name = Name::new("shared");
    within(scopes, ScopeKind::Function, |scopes| {
        let (_, ty) = declare_struct(scopes, "local");
        let pointer = scopes.types.pointer(ty);
        scopes.remember_linked(SymbolData::new(name, HERE, SymbolKind::Object, pointer));
    });
    scopes.release();
    assert_eq!(scopes.types.stats().kept_types, 2);
    churn(scopes);
    assert_eq!(scopes.linked(name).unwrap().ty().to_string(), "struct local *");
    assert!(scopes.file_symbol(name).is_none());
}

#[test]
fn a_local_typedef_alone_is_dropped_and_keeps_nothing() {
    let scopes = &mut scopes();
    let name = Name::new("shared");
    within(scopes, ScopeKind::Function, |scopes| {
        let ty = scopes.types.typedef(Name::new("local"), scopes.types.int(), true);
        scopes.remember_linked(SymbolData::new(name, HERE, SymbolKind::Object, ty));
    });
    scopes.release();
    assert_eq!((scopes.types.stats().kept_types, scopes.linked(name).unwrap().ty()), (0, scopes.types.int()));
}

#[test]
fn a_body_that_completes_a_parameters_tag_keeps_its_members() {
    let scopes = &mut scopes();
    scopes.open(ScopeKind::Parameters, HERE);
    let (late, _) = declare_struct(scopes, "late");
    let list = scopes.suspend();
    scopes.resume(list);
    let (_, inner) = declare_struct(scopes, "inner");
    let pointer = scopes.types.pointer(inner);
    complete(scopes, late, pointer);
    scopes.close();
    scopes.release();
    churn(scopes);
    assert_eq!(late.body().unwrap().members.get(0).unwrap().ty.to_string(), "struct inner *");
}

#[test]
fn closing_a_scope_shows_what_it_hid() {
    let scopes = &mut scopes();
    let name = Name::new("name");
    let data = SymbolData::new(name, HERE, SymbolKind::Object, scopes.types.int());
    scopes.declare(data);
    within(scopes, ScopeKind::Function, |scopes| {
        within(scopes, ScopeKind::Block, |scopes| {
            scopes.declare(SymbolData { kind: SymbolKind::Typedef, ..data });
            assert_eq!(scopes.find(name).map(|found| (found.item.kind(), found.depth)), Some((SymbolKind::Typedef, 2)));
        });
        assert_eq!(scopes.find(name).map(|found| (found.item.kind(), found.depth)), Some((SymbolKind::Object, 0)));
    });
}

#[test]
fn types_are_spelled_as_c_spells_them() {
    let types = &mut scopes().types;
    let int = types.int();
    let void = types.void;
    let handler = types.function(void, &[int], false, true);
    let handler = types.pointer(handler);
    let on = types.function(handler, &[int, handler], false, true);
    assert_eq!(on.declaring("on"), "void (*on(int, void (*)(int)))(int)");
    let row = types.array(int.qualified(Qualifiers::CONST), Length::Incomplete);
    let rows = types.pointer(row).qualified(Qualifiers::RESTRICT);
    assert_eq!(rows.declaring("rows"), "const int (*restrict rows)[]");
    assert_eq!(types.function(void, &[int], true, true).to_string(), "void (int, ...)");
    let size = types.typedef(Name::new("size_t"), types.size_t(), false);
    assert_eq!(types.pointer(size).quoted().to_string(), "'size_t *' (aka 'unsigned long *')");
}
