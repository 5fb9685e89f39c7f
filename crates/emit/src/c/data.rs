//! Static objects: from pieces at offsets back to an initializer with designators.

use std::collections::BTreeMap;

use ctyck_ir::{Datum, Piece, PieceValue, ValueKind};
use ctyck_scope::{BitField, Kind, Length, Linkage, SymbolFlags, Type};

use super::record::member_name;
use super::{Printer, attributes};
use crate::quote;

#[derive(Clone)]
enum Content {
    /// A code unit of a string.
    Unit(u32),
    Text(std::rc::Rc<str>),
}

/// One scalar of the object, or a range of equal elements. Positions are in bits.
#[derive(Clone)]
struct Leaf {
    start: u128,
    width: u128,
    count: u128,
    ty: Type,
    content: Content,
}

fn extent(offset: u64, ty: Type, field: Option<BitField>) -> (u128, u128) {
    let start = u128::from(offset) * 8;
    let width = u128::from(ty.size().unwrap_or(0)) * 8;
    field.map_or((start, width), |field| (start + u128::from(field.first_bit), field.width.into()))
}

/// The leaves that no later one has overridden, by their start.
#[derive(Default)]
struct Image(BTreeMap<u128, Leaf>);

impl Leaf {
    fn end(&self) -> u128 {
        self.start + self.width * self.count
    }
}

impl Image {
    /// A range keeps the elements that lie outside.
    fn erase(&mut self, start: u128, end: u128) {
        while let Some(leaf) = self.0.range(..end).next_back().map(|(_, it)| it.clone()).filter(|it| it.end() > start) {
            self.0.remove(&leaf.start);
            let before = Leaf { count: start.saturating_sub(leaf.start) / leaf.width, ..leaf.clone() };
            let count = leaf.end().saturating_sub(end) / leaf.width;
            let after = Leaf { start: leaf.end() - count * leaf.width, count, ..leaf };
            self.0.extend([before, after].into_iter().filter(|it| it.count > 0).map(|it| (it.start, it)));
        }
    }

    fn put(&mut self, leaf: Leaf) {
        self.erase(leaf.start, leaf.end());
        self.0.insert(leaf.start, leaf);
    }
}

/// Takes from the front the leaves that start before `end`.
fn take_before<'l>(leaves: &mut &'l [Leaf], end: u128) -> &'l [Leaf] {
    let (taken, rest) = leaves.split_at(leaves.partition_point(|leaf| leaf.start < end));
    *leaves = rest;
    taken
}

impl Printer<'_> {
    /// The definitions of the declaration's static objects.
    pub(super) fn data(&mut self) -> String {
        self.code.data.iter().map(|datum| self.datum(datum)).collect()
    }

    fn datum(&mut self, datum: &Datum) -> String {
        let value = self.code[datum.object];
        let symbol = value.symbol();
        let name = self.object(datum.object);
        let is_public = symbol.is_some_and(|symbol| symbol.linkage() == Linkage::External);
        let mut text = String::from(if is_public { "" } else { "static " });
        if symbol.is_some_and(|symbol| symbol.is(SymbolFlags::THREAD_LOCAL)) {
            text += "__thread ";
        }
        text += &self.speller.declare(value.ty, &name);
        if let ValueKind::Static { symbol: Some(symbol), .. } = value.kind {
            text += &attributes(symbol);
        }
        let mut image = Image::default();
        for piece in datum.pieces.iter() {
            self.add_piece(&mut image, piece);
        }
        let leaves: Vec<Leaf> = image.0.into_values().collect();
        let initializer = self.initializer(value.ty, 0, None, &leaves);
        format!("{text} = {};\n", initializer.expect("each piece was made for a part of this type"))
    }

    fn add_piece(&mut self, image: &mut Image, piece: &Piece) {
        let (start, mut width) = extent(piece.offset, piece.ty, piece.bit_field);
        let mut leaves = self.leaves(piece, width);
        let mut repeats = piece.repeats.as_slice();
        // A range of scalars stays a range, however long it is.
        if let [(count, stride), outer @ ..] = repeats
            && piece.ty.is_scalar()
            && u128::from(*stride) * 8 == width
        {
            for leaf in leaves.iter_mut() {
                leaf.count = u128::from(*count);
            }
            width *= u128::from(*count);
            repeats = outer;
        }
        let mut starts = vec![start];
        for &(count, stride) in repeats.iter().filter(|&&(_, stride)| stride > 0) {
            let steps = (0..count).map(|step| u128::from(step) * u128::from(stride) * 8);
            starts = steps.flat_map(|step| starts.iter().map(move |start| start + step)).collect();
        }
        for start in starts {
            if width > 0 {
                image.erase(start, start + width);
            }
            for leaf in leaves.iter() {
                image.put(Leaf { start: start + leaf.start, ..leaf.clone() });
            }
        }
    }

    /// From the start of the piece.
    fn leaves(&mut self, piece: &Piece, width: u128) -> Vec<Leaf> {
        let text = match piece.value {
            PieceValue::Zero => return Vec::new(),
            PieceValue::Constant(operand) => match (self.code[operand].kind, piece.ty.element()) {
                (ValueKind::String { bytes, unit_size }, Some(ty)) => {
                    let unit = u128::from(unit_size) * 8;
                    let starts =
                        (0..).map(|index| index * unit).take_while(|&start| start < width || piece.ty.size().is_none());
                    let units = starts.zip(quote::units(&self.code.bytes[bytes.range()], unit_size));
                    return units
                        .map(|(start, it)| Leaf { start, width: unit, count: 1, ty, content: Content::Unit(it) })
                        .collect();
                }
                _ => self.operand(operand),
            },
            PieceValue::Address(base, bytes) => {
                let is_label = matches!(self.code[base].kind, ValueKind::LabelAddress(_));
                let address = format!("{}{}", if is_label { "" } else { "&" }, self.object(base));
                let ty = self.speller.name(piece.ty);
                if bytes == 0 { format!("({ty}){address}") } else { format!("({ty})((char *){address} + {bytes})") }
            }
            PieceValue::LabelDifference(left, right) => {
                format!("&&{} - &&{}", self.names.label(left), self.names.label(right))
            }
        };
        vec![Leaf { start: 0, width, count: 1, ty: piece.ty, content: Content::Text(text.into()) }]
    }

    /// `None` if the leaves do not fit the type, as when they are for another member of a union.
    fn initializer(&mut self, ty: Type, offset: u64, field: Option<BitField>, mut leaves: &[Leaf]) -> Option<String> {
        let (start, width) = extent(offset, ty, field);
        if let [leaf] = leaves
            && (leaf.start, leaf.width, leaf.count) == (start, width, 1)
            && (leaf.ty.is_same_unqualified(ty)
                || leaf.ty.is_pointer() && ty.is_pointer()
                || leaf.ty.is_integer() && ty.is_integer() && leaf.ty.is_bool() == ty.is_bool())
        {
            return Some(match &leaf.content {
                Content::Unit(unit) => unit.to_string(),
                Content::Text(text) => text.to_string(),
            });
        }
        let mut items = Vec::new();
        match ty.kind() {
            _ if leaves.is_empty() => return Some(if ty.is_scalar() { "0" } else { "{}" }.into()),
            _ if leaves[0].start < start => return None,
            Kind::Array(element, length) => return self.elements(element, length, offset, leaves),
            Kind::Vector(element, count) => {
                return self.in_order(element, count, offset, leaves).map(|list| format!("{{{list}}}"));
            }
            Kind::Complex(part) => {
                return self.in_order(part, 2, offset, leaves).map(|list| {
                    format!("__builtin_complex(({part}){})", list.replacen(", ", &format!(", ({part})"), 1))
                });
            }
            Kind::Record(tag) => {
                for (index, member) in tag.body()?.members.iter().enumerate().filter(|(_, it)| !it.is_padding()) {
                    let offset = offset + member.offset;
                    let (start, width) = extent(offset, member.ty, member.bit_field);
                    let is_last = index + 1 == tag.body()?.members.len();
                    let own = if ty.is_union() || is_last { leaves } else { take_before(&mut leaves, start + width) };
                    match self.initializer(member.ty, offset, member.bit_field, own) {
                        _ if own.is_empty() => {}
                        Some(text) => items.push(format!(".{} = {text}", member_name(&member, index))),
                        None if ty.is_union() => continue,
                        None => return None,
                    }
                    if ty.is_union() || is_last {
                        leaves = &[];
                        break;
                    }
                }
            }
            _ => {}
        }
        if leaves.is_empty() { Some(format!("{{{}}}", items.join(", "))) } else { None }
    }

    /// The parts of a vector or a complex number, which take no designators.
    fn in_order(&mut self, part: Type, count: u32, offset: u64, mut leaves: &[Leaf]) -> Option<String> {
        let size = part.size()?;
        let items = (0..u64::from(count)).map(|index| {
            let own = take_before(&mut leaves, u128::from(offset + (index + 1) * size) * 8);
            self.initializer(part, offset + index * size, None, own)
        });
        let items = items.collect::<Option<Vec<_>>>()?;
        if leaves.is_empty() { Some(items.join(", ")) } else { None }
    }

    fn elements(&mut self, element: Type, length: Length, offset: u64, mut leaves: &[Leaf]) -> Option<String> {
        let size = element.size().filter(|&size| size > 0)?;
        let index_of = |leaf: &Leaf| ((leaf.start / 8) as u64 - offset) / size;
        if matches!(length, Length::Fixed(length) if index_of(leaves.last()?) >= length) {
            return None;
        }
        let byte = |(index, leaf): (u64, &Leaf)| match leaf.content {
            Content::Unit(unit) if leaf.width == 8 && index_of(leaf) == index => Some(unit as u8),
            _ => None,
        };
        if element.is_character()
            && let Some(bytes) = (0..).zip(leaves).map(byte).collect::<Option<Vec<u8>>>()
        {
            return Some(quote::narrow(bytes.strip_suffix(&[0]).unwrap_or(&bytes)));
        }
        let mut items = Vec::new();
        let mut next = 0;
        while let Some(index) = leaves.first().map(index_of) {
            let own = take_before(&mut leaves, u128::from(offset + (index + 1) * size) * 8);
            let (own, last) = match own {
                [leaf] if leaf.count > 1 && leaf.width == u128::from(size) * 8 => {
                    (&[Leaf { count: 1, ..leaf.clone() }][..], index + leaf.count as u64 - 1)
                }
                _ => (own, index),
            };
            let text = self.initializer(element, offset + index * size, None, own)?;
            items.push(match index {
                _ if last > index => format!("[{index} ... {last}] = {text}"),
                _ if index == next => text,
                _ => format!("[{index}] = {text}"),
            });
            next = last + 1;
        }
        Some(format!("{{{}}}", items.join(", ")))
    }
}
