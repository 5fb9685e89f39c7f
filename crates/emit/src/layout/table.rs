//! The lines that describe one struct or union.

use ctyck_scope::{Body, Member, Tag, TagKind};
use ctyck_target::Target;
use rustc_hash::FxHashSet;

use super::order::smaller_order;

/// A member, with its place in the outermost struct. Positions are in bits.
struct Row {
    start: u128,
    bits: u128,
    kind: RowKind,
    text: String,
}

#[derive(Clone, Copy, PartialEq)]
enum RowKind {
    Bytes,
    BitField,
    /// An anonymous struct or union, whose members have rows of their own.
    Group,
}

/// Its size and alignment as a phrase, and its table.
pub(super) fn describe(kind: TagKind, body: &Body, target: &Target) -> (String, String) {
    if body.has_variable_size {
        return (format!("variable size, aligned to {}", body.align), String::new());
    }
    let size = u128::from(body.size) * 8;
    let mut rows = Vec::new();
    add_rows(body, 0, 0, &mut rows, &mut FxHashSet::default());
    let mut gaps = gaps(&rows, size).into_iter().peekable();
    let mut table = String::new();
    let mut unused = 0;
    for row in rows.iter().map(Some).chain([None]) {
        while let Some((start, end)) = gaps.next_if(|&(_, end)| row.is_none_or(|row| end <= row.start)) {
            let text = if end == size { "(padding)" } else { "(hole)" }.to_owned();
            print_row(&mut table, &Row { start, bits: end - start, kind: RowKind::Bytes, text });
            unused += end - start;
        }
        if let Some(row) = row {
            print_row(&mut table, row);
        }
    }
    if unused > 0 {
        put!(table, "  {} unused", amount(unused));
        if kind == TagKind::Struct
            && let Some((size, order)) = smaller_order(body, target)
        {
            let names = Vec::from_iter(order.iter().map(name_in_order));
            put!(table, "; it would take {} in the order {}", amount(u128::from(size) * 8), names.join(", "));
        }
        table.push('\n');
    }
    (format!("{}, aligned to {}", amount(size), body.align), table)
}

/// The members of an anonymous member follow it, indented, unless its type is among those `shown` already.
fn add_rows(body: &Body, base: u128, depth: usize, rows: &mut Vec<Row>, shown: &mut FxHashSet<Tag>) {
    let indent = "  ".repeat(depth);
    for member in body.members.iter() {
        let start = base + u128::from(member.offset) * 8;
        let declaration = member.ty.declaring(member.name.map_or("", |name| name.as_str()));
        let bytes = u128::from(member.ty.size().unwrap_or(0));
        match (member.bit_field, member.ty.record().filter(|_| member.is_anonymous())) {
            (Some(field), _) => rows.push(Row {
                start: start + u128::from(field.first_bit),
                bits: field.width.into(),
                kind: RowKind::BitField,
                text: format!("{indent}{declaration} : {}", field.width),
            }),
            (None, Some(tag)) if shown.insert(tag) => {
                let text = format!("{indent}{}", tag.kind().keyword());
                rows.push(Row { start, bits: bytes * 8, kind: RowKind::Group, text });
                if let Some(inner) = tag.body() {
                    add_rows(&inner, start, depth + 1, rows, shown);
                }
            }
            (None, _) => {
                rows.push(Row { start, bits: bytes * 8, kind: RowKind::Bytes, text: format!("{indent}{declaration}") });
            }
        }
    }
}

/// The runs of bits that no member has.
fn gaps(rows: &[Row], size: u128) -> Vec<(u128, u128)> {
    let leaves = rows.iter().filter(|row| row.kind != RowKind::Group && row.bits > 0);
    let mut taken = Vec::from_iter(leaves.map(|row| (row.start, row.start + row.bits)));
    taken.sort_unstable();
    let mut gaps = Vec::new();
    let mut used = 0;
    for (start, end) in taken.into_iter().chain([(size, size)]) {
        if start > used {
            gaps.push((used, start));
        }
        used = end.max(used);
    }
    gaps
}

/// Bits follow a colon, in an offset and in a size.
fn print_row(table: &mut String, row: &Row) {
    let [offset, size] = [row.start, row.bits].map(|bits| match (bits / 8, bits % 8) {
        (bytes, 0) if row.kind != RowKind::BitField => format!("{bytes}  "),
        (bytes, bits) => format!("{bytes}:{bits}"),
    });
    put!(table, "{offset:>9}{size:>9}  {}\n", row.text);
}

fn amount(bits: u128) -> String {
    let counted = |count: u128, unit| format!("{count} {unit}{}", if count == 1 { "" } else { "s" });
    match (bits / 8, bits % 8) {
        (bytes, 0) => counted(bytes, "byte"),
        (0, bits) => counted(bits, "bit"),
        (bytes, bits) => format!("{} and {}", counted(bytes, "byte"), counted(bits, "bit")),
    }
}

/// An anonymous member goes by the first name in it.
fn name_in_order(member: &Member) -> String {
    let first_inside = || member.ty.record().and_then(Tag::body)?.named_members().first()?.name;
    match member.name {
        Some(name) => name.to_string(),
        None => first_inside().map_or("{}".to_owned(), |name| format!("{{{name}}}")),
    }
}
