//! What holds for all types.

use ctyck_scope::{Compatibility, Length, Qualifiers, ScopeKind, Scopes, SymbolData, SymbolKind, TagKind, Type};
use ctyck_source::{Loc, Name, Spelling};
use ctyck_target::IntKind;
use proptest::prelude::*;

use crate::scopes;

const C17: Compatibility = Compatibility { tags_by_content: false };

/// Few choices at each level, so that two recipes are often compatible.
#[derive(Clone, Debug)]
enum Recipe {
    Integer(IntKind),
    Const(Box<Recipe>),
    Typedef(Box<Recipe>),
    Pointer(Box<Recipe>),
    Array(Box<Recipe>, Option<u64>),
    Variable(Box<Recipe>),
    Function(Box<Recipe>, Option<Vec<Recipe>>),
}

fn recipe() -> impl Strategy<Value = Recipe> {
    let leaf = prop_oneof![4 => Just(Recipe::Integer(IntKind::Int)), 1 => Just(Recipe::Integer(IntKind::Char))];
    leaf.prop_recursive(4, 12, 2, |inner| {
        let boxed = inner.clone().prop_map(Box::new);
        prop_oneof![
            boxed.clone().prop_map(Recipe::Const),
            boxed.clone().prop_map(Recipe::Typedef),
            boxed.clone().prop_map(Recipe::Pointer),
            boxed.clone().prop_map(Recipe::Variable),
            (boxed.clone(), prop::option::of(1..3u64)).prop_map(|(element, length)| Recipe::Array(element, length)),
            (boxed, prop::option::of(prop::collection::vec(inner, 0..2)))
                .prop_map(|(result, list)| Recipe::Function(result, list)),
        ]
    })
}

/// Each bit of `forget` drops one length or one prototype, which leaves a compatible type.
fn build(scopes: &mut Scopes, recipe: &Recipe, forget: &mut u32) -> Type {
    let is_forgotten = *forget & 1 == 1;
    *forget = forget.rotate_right(1);
    match recipe {
        Recipe::Integer(kind) => scopes.types.integer(*kind),
        Recipe::Const(inner) => build(scopes, inner, forget).qualified(Qualifiers::CONST),
        Recipe::Typedef(inner) => {
            let aliased = build(scopes, inner, forget);
            scopes.types.typedef(Name::new("alias"), aliased, false)
        }
        Recipe::Pointer(inner) => pointer_to(scopes, inner, forget),
        Recipe::Array(inner, length) => {
            let element = build(scopes, inner, forget);
            scopes.types.array(element, length.filter(|_| !is_forgotten).map_or(Length::Incomplete, Length::Fixed))
        }
        Recipe::Variable(inner) => {
            let element = build(scopes, inner, forget);
            let bound = scopes.types.new_bound(Spelling::new(b"n"));
            scopes.types.array(element, Length::Variable(bound))
        }
        Recipe::Function(result, list) => {
            let result = pointer_to(scopes, result, forget);
            let list = list.as_ref().filter(|_| !is_forgotten);
            let parameters: Vec<_> =
                list.into_iter().flatten().map(|inner| pointer_to(scopes, inner, forget)).collect();
            let parameters: Vec<_> = parameters.into_iter().map(|ty| demote(scopes, ty)).collect();
            scopes.types.function(result, &parameters, false, list.is_some())
        }
    }
}

fn pointer_to(scopes: &mut Scopes, recipe: &Recipe, forget: &mut u32) -> Type {
    let pointee = build(scopes, recipe, forget);
    scopes.types.pointer(pointee)
}

fn demote(scopes: &mut Scopes, ty: Type) -> Type {
    scopes.types.replace_bounds(ty, &mut |_, _| Length::Incomplete)
}

fn config() -> ProptestConfig {
    if cfg!(miri) {
        return ProptestConfig { cases: 3, failure_persistence: None, ..ProptestConfig::default() };
    }
    ProptestConfig::default()
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn compatibility_is_symmetric(a in recipe(), b in recipe()) {
        let scopes = &mut scopes();
        let a = build(scopes, &a, &mut 0);
        let b = build(scopes, &b, &mut 0);
        prop_assert_eq!(C17.holds(a, b), C17.holds(b, a));
    }

    #[test]
    fn a_composite_is_compatible_with_both_sides(recipe in recipe(), mut first: u32, mut second: u32) {
        let scopes = &mut scopes();
        let a = build(scopes, &recipe, &mut first);
        let b = build(scopes, &recipe, &mut second);
        prop_assert!(C17.holds(a, b));
        let composite = scopes.types.composite(a, b);
        prop_assert!(C17.holds(composite, a) && C17.holds(composite, b));
        prop_assert_eq!(scopes.types.composite(composite, a).canonical(), composite.canonical());
    }

    #[test]
    fn equal_types_are_one_word(recipe in recipe()) {
        let scopes = &mut scopes();
        let a = build(scopes, &recipe, &mut 0);
        let b = build(scopes, &recipe, &mut 0);
        // Each bound makes a node of its own.
        prop_assert_eq!(a == b, !a.is_variably_modified());
        prop_assert_eq!(a.canonical().canonical(), a.canonical());
    }

    #[test]
    fn demotion_is_idempotent_and_leaves_a_compatible_permanent_type(recipe in recipe()) {
        let scopes = &mut scopes();
        let ty = build(scopes, &recipe, &mut 0);
        let demoted = demote(scopes, ty);
        prop_assert!(C17.holds(ty, demoted) && !demoted.is_variably_modified() && !demoted.is_temporary());
        prop_assert_eq!(demote(scopes, demoted), demoted);
    }

    #[test]
    fn a_rollback_restores_the_state(before in recipe(), after in recipe()) {
        let scopes = &mut scopes();
        let name = Name::new("object");
        let loc = Loc::from_raw(1);
        let ty = build(scopes, &before, &mut 0);
        let spelled = scopes.declare(SymbolData::new(name, loc, SymbolKind::Object, ty)).ty().to_string();
        let tag = scopes.declare_tag(TagKind::Struct, Some(name), loc);
        scopes.release();
        let checkpoint = scopes.mark();
        let counts = scopes.types.stats();

        let other = build(scopes, &after, &mut 0);
        scopes.declare(SymbolData::new(name, loc, SymbolKind::Typedef, other));
        scopes.complete_tag(tag, Default::default());
        scopes.declare_tag(TagKind::Union, Some(Name::new("later")), loc);
        scopes.open(ScopeKind::Block, loc);
        scopes.close();
        scopes.release();
        scopes.roll_back(&checkpoint, &checkpoint);

        let symbol = scopes.file_symbol(name).unwrap();
        prop_assert_eq!((symbol.kind(), symbol.ty().to_string()), (SymbolKind::Object, spelled));
        prop_assert!(tag.body().is_none() && scopes.find_tag(Name::new("later")).is_none());
        let now = scopes.types.stats();
        prop_assert_eq!((now.permanent_types, now.permanent_bytes), (counts.permanent_types, counts.permanent_bytes));
    }
}

#[test]
fn types_that_double_at_each_step_are_compared_composed_and_printed() {
    let types = &mut scopes().types;
    let mut sides = [Length::Incomplete, Length::Fixed(2)].map(|length| types.array(types.int(), length));
    for _ in 0..60 {
        sides = sides.map(|inner| {
            let pointer = types.pointer(inner);
            types.function(pointer, &[pointer, pointer], false, true)
        });
    }
    let [open, sized] = sides;
    assert!(C17.holds(open, sized));
    assert_eq!(types.composite(open, sized), sized);
    assert!(open.to_string().ends_with("..."));
}
