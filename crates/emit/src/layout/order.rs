//! The order of members that makes a struct smallest.
//!
//! Where each size is a multiple of its alignment, falling alignment leaves no hole, and so is best. Over-aligned members
//! and bit-fields make it a problem of packing bins. So a few orders are made, and each is laid out by the target's rules.

use std::cmp::Reverse;
use std::collections::{BTreeMap, VecDeque};

use ctyck_scope::{Body, Length, Member, Tag};
use ctyck_target::Target;

/// Of the places that are tried for the bit-fields.
const MAX_PLACES: usize = 16;

/// With its size. `None` if no order was found that is smaller than the declared one.
pub(super) fn smaller_order(body: &Body, target: &Target) -> Option<(u64, Vec<Member>)> {
    let mut members = Vec::from_iter(body.members.iter());
    // An unnamed bit-field is there to put the others where they are.
    if members.iter().any(Member::is_padding) {
        return None;
    }
    let last = members.pop_if(|member| runs_past_end(member));
    let (fields, whole): (Vec<Member>, Vec<Member>) = members.into_iter().partition(|it| it.bit_field.is_some());
    let whole = filling_holes(whole);
    let mut field_orders = vec![fields.clone()];
    if fields.len() > 1 {
        field_orders.push(filling_units(fields));
    }
    let mut best = None;
    for fields in field_orders {
        // The bit-fields stay together, and are tried wherever the alignment changes.
        let is_boundary = |&at: &usize| at == 0 || at == whole.len() || whole[at - 1].align != whole[at].align;
        let tries = if fields.is_empty() { 1 } else { MAX_PLACES };
        for at in (0..=whole.len()).rev().filter(is_boundary).take(tries) {
            let order = [&whole[..at], &fields, &whole[at..], last.as_slice()].concat();
            let size = body.size_in_order(&order, target);
            if size < best.as_ref().map_or(body.size, |(least, _)| *least) {
                best = Some((size, order));
            }
        }
    }
    best
}

/// Whether it is a flexible array member, or an array that is used as one, or ends in either.
fn runs_past_end(member: &Member) -> bool {
    matches!(member.ty.length(), Some(Length::Incomplete | Length::Fixed(0 | 1)))
        || member.ty.record().and_then(Tag::body).is_some_and(|inner| inner.has_flexible_array)
}

/// Each next member is the most aligned of those that need the least padding before them.
fn filling_holes(members: Vec<Member>) -> Vec<Member> {
    let size_of = |member: &Member| member.ty.size().unwrap_or(0);
    let mut order = Vec::with_capacity(members.len());
    let mut by_align = BTreeMap::<u64, VecDeque<Member>>::new();
    for member in members {
        by_align.entry(member.align.into()).or_default().push_back(member);
    }
    let mut end = 0_u64;
    while let Some(align) = by_align.keys().copied().min_by_key(|&align| (end.next_multiple_of(align), Reverse(align)))
    {
        let alike = by_align.entry(align).or_default();
        if let Some(member) = alike.pop_front() {
            end = end.next_multiple_of(align) + size_of(&member);
            order.push(member);
        }
        if alike.is_empty() {
            by_align.remove(&align);
        }
    }
    order
}

/// Those of one type together, and each next one the widest that fits into what is left of a unit of that type.
fn filling_units(fields: Vec<Member>) -> Vec<Member> {
    let mut order = Vec::with_capacity(fields.len());
    let mut by_unit = BTreeMap::<u64, BTreeMap<u64, VecDeque<Member>>>::new();
    for field in fields {
        let width = field.bit_field.map_or(0, |bits| bits.width.into());
        by_unit.entry(field.ty.size().unwrap_or(1) * 8).or_default().entry(width).or_default().push_back(field);
    }
    for (unit, mut by_width) in by_unit.into_iter().rev() {
        let mut left = unit;
        while let Some(&widest) = by_width.keys().next_back() {
            let fitting = by_width.range(..=left).next_back().map(|(&width, _)| width);
            let width = fitting.unwrap_or(widest);
            if fitting.is_none() {
                left = unit;
            }
            left = left.saturating_sub(width);
            let alike = by_width.entry(width).or_default();
            order.extend(alike.pop_front());
            if alike.is_empty() {
                by_width.remove(&width);
            }
        }
    }
    order
}
