//! A replay gives what reading would, and nothing else passes from one unit to the next.

use ctyck_scope::{
    AttributeFlags, Attributes, Body, Event, Length, ScopeKind, Scopes, Stats, SymbolData, SymbolKind, TagKind, Type,
};
use ctyck_source::{Loc, Name, Spelling};
use ctyck_target::IntKind;

use crate::{HERE, churn, complete, declare_struct, record, scopes, within};

#[test]
fn a_recording_holds_only_where_the_tags_that_it_read_are_the_same() {
    let scopes = &mut scopes();
    let start = scopes.mark();
    let (tag, ty) = declare_struct(scopes, "shared");
    complete(scopes, tag, scopes.types.int());
    scopes.begin_recording();
    let array = scopes.types.array(ty, Length::Fixed(ty.size().unwrap()));
    scopes.declare(SymbolData::new(Name::new("table"), HERE, SymbolKind::Object, array));
    let recording = scopes.end_recording();
    let memory = scopes.mark();

    for (member, holds) in [(scopes.types.size_t(), false), (scopes.types.int(), true)] {
        scopes.roll_back(&start, &memory);
        let (again, _) = declare_struct(scopes, "shared");
        complete(scopes, again, member);
        assert!(again == tag);
        assert_eq!(scopes.holds(&recording), holds);
    }
    scopes.replay(&recording);
    assert_eq!(scopes.file_symbol(Name::new("table")).unwrap().ty().to_string(), "struct shared[4]");
}

#[test]
fn a_mention_is_replayed_whether_or_not_the_struct_is_declared() {
    let scopes = &mut scopes();
    let name = Name::new("mentioned");
    let in_header = Loc::from_raw(9);
    let start = scopes.mark();
    let recording = record(scopes, |scopes| scopes.prepare_mention(TagKind::Struct, name, in_header));
    let memory = scopes.mark();

    for (is_declared, first_loc) in [(false, in_header), (true, HERE)] {
        scopes.roll_back(&start, &memory);
        if is_declared {
            declare_struct(scopes, "mentioned");
        }
        assert!(scopes.holds(&recording));
        scopes.replay(&recording);
        assert_eq!(scopes.find_tag(name).unwrap().item.loc(), first_loc);
    }
    scopes.roll_back(&start, &memory);
    scopes.declare_tag(TagKind::Union, Some(name), HERE);
    assert!(!scopes.holds(&recording));
}

#[test]
fn a_new_deprecation_invalidates_a_recording() {
    let scopes = &mut scopes();
    let start = scopes.mark();
    let recording = record(scopes, |scopes| scopes.prepare_mention(TagKind::Struct, Name::new("old"), HERE));
    let memory = scopes.mark();
    scopes.roll_back(&start, &memory);
    let (tag, _) = declare_struct(scopes, "old");
    assert!(scopes.holds(&recording));

    let deprecated = Attributes { flags: AttributeFlags::DEPRECATED, ..Attributes::default() };
    let mut body = Body::default();
    body.attributes = Some(scopes.types.store(deprecated, false));
    scopes.complete_tag(tag, body);
    assert!(!scopes.holds(&recording));
}

#[test]
fn a_recording_holds_a_use_that_its_unit_had_logged_before() {
    let scopes = &mut scopes();
    let name = Name::new("used");
    let start = scopes.mark();
    scopes.note_use(name, HERE, true);
    let recording = record(scopes, |scopes| scopes.note_use(name, HERE, true));
    let memory = scopes.mark();

    scopes.roll_back(&start, &memory);
    scopes.replay(&recording);
    assert!(matches!(scopes.events(), [Event::Used { .. }]));
    scopes.roll_back(&start, &memory);
    scopes.note_use(name, HERE, true);
    assert!(matches!(scopes.events(), [Event::Used { .. }]));
}

#[test]
fn an_anonymous_tag_does_not_take_over_the_scope_of_another_units() {
    let scopes = &mut scopes();
    let start = scopes.mark();
    let in_list = within(scopes, ScopeKind::Parameters, |scopes| scopes.declare_tag(TagKind::Struct, None, HERE));
    let memory = scopes.mark();
    scopes.roll_back(&start, &memory);
    let in_file = scopes.declare_tag(TagKind::Struct, None, HERE);
    assert!(in_list.is_from_parameter_list() && !in_file.is_from_parameter_list());
}

#[test]
fn a_vector_is_aligned_by_its_own_units_enum() {
    fn vector_of_enum(scopes: &mut Scopes, underlying: IntKind) -> Type {
        let tag = scopes.declare_tag(TagKind::Enum, Some(Name::new("lane")), HERE);
        let underlying = scopes.types.integer(underlying);
        let mut body = Body::default();
        body.size = underlying.size().unwrap();
        body.underlying = Some(underlying);
        scopes.complete_tag(tag, body);
        let element = scopes.tag_type(tag);
        scopes.types.vector(element, 4)
    }
    let scopes = &mut scopes();
    let start = scopes.mark();
    assert_eq!(vector_of_enum(scopes, IntKind::Int).align(), 16);
    let memory = scopes.mark();
    scopes.roll_back(&start, &memory);
    assert_eq!(vector_of_enum(scopes, IntKind::SignedChar).align(), 4);
}

#[test]
fn a_rollback_in_the_middle_of_a_function_leaves_nothing_of_it() {
    let scopes = &mut scopes();
    let name = Name::new("local");
    let data = SymbolData::new(name, HERE, SymbolKind::Object, scopes.types.int());
    let start = scopes.mark();
    let stats = scopes.types.stats();
    churn(scopes);
    scopes.begin_recording();
    scopes.add_builtin(data);
    scopes.open(ScopeKind::Function, HERE);
    scopes.declare(data);
    declare_struct(scopes, "local");
    scopes.types.new_bound(Spelling::new(b"n"));
    scopes.types.keep_temporaries();

    scopes.roll_back(&start, &start);
    assert_eq!(scopes.kind(), ScopeKind::File);
    assert!(scopes.find(name).is_none() && scopes.find_tag(name).is_none() && scopes.builtin(name).is_none());
    assert!(scopes.locals().is_empty());
    assert_eq!(scopes.types.bound_count(), 0);
    assert_eq!(scopes.types.stats(), stats);
    let recording = record(scopes, churn);
    assert!(scopes.holds(&recording));
    assert!(matches!(scopes.types.stats(), Stats { kept_types: 0, .. }));
}

#[test]
fn a_traced_unit_replays_nothing_and_its_trace_ends_with_it() {
    let scopes = &mut scopes();
    let start = scopes.mark();
    let recording = record(scopes, |scopes| _ = declare_struct(scopes, "traced"));
    let memory = scopes.mark();
    scopes.roll_back(&start, &memory);
    scopes.start_trace();
    assert!(!scopes.holds(&recording));
    churn(scopes);

    scopes.roll_back(&start, &memory);
    assert!(scopes.take_trace().is_empty());
    assert!(scopes.holds(&recording));
}
