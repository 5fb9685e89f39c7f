//! Static objects: from pieces at offsets back to an initializer with designators.

use ctyck_ir::{Datum, Piece, PieceValue, ValueKind};
use ctyck_scope::{BitField, Body, Kind, Length, Linkage, SymbolFlags, Type};

use super::Printer;
use super::image::{Content, Image, Leaf, take_before};
use super::record::member_name;
use super::symbol::attributes;
use crate::quote;

/// The start and the width, in bits.
fn extent(offset: u64, ty: Type, field: Option<BitField>) -> (u128, u128) {
    let start = u128::from(offset) * 8;
    let width = u128::from(ty.size().unwrap_or(0)) * 8;
    field.map_or((start, width), |field| (start + u128::from(field.first_bit), field.width.into()))
}

/// Whether the leaf's text can initialize a scalar of this type.
fn is_of_type(leaf: &Leaf, ty: Type) -> bool {
    let are_pointers = leaf.ty.is_pointer() && ty.is_pointer();
    let are_like_integers = leaf.ty.is_integer() && ty.is_integer() && leaf.ty.is_bool() == ty.is_bool();
    leaf.ty.is_same_unqualified(ty) || are_pointers || are_like_integers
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
        let initializer = self.initializer(value.ty, 0, None, &image.into_leaves());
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
            PieceValue::LabelDifference(left, right, addend) => {
                let difference = format!("&&{} - &&{}", self.names.label(left), self.names.label(right));
                if addend == 0 { difference } else { format!("{difference} + {addend}") }
            }
        };
        vec![Leaf { start: 0, width, count: 1, ty: piece.ty, content: Content::Text(text.into()) }]
    }

    /// `None` if the leaves do not fit the type, as when they are for another member of a union.
    fn initializer(&mut self, ty: Type, offset: u64, field: Option<BitField>, leaves: &[Leaf]) -> Option<String> {
        let (start, width) = extent(offset, ty, field);
        if let [leaf] = leaves
            && (leaf.start, leaf.width, leaf.count) == (start, width, 1)
            && is_of_type(leaf, ty)
        {
            return Some(match &leaf.content {
                Content::Unit(unit) => unit.to_string(),
                Content::Text(text) => text.to_string(),
            });
        }
        match ty.kind() {
            _ if leaves.is_empty() => Some(if ty.is_scalar() { "0" } else { "{}" }.into()),
            _ if leaves[0].start < start => None,
            Kind::Array(element, length) => self.elements(element, length, offset, leaves),
            Kind::Vector(element, count) => {
                // A vector may have a billion lanes, and the zeros at its end need not be written.
                let last = leaves.last()?;
                let used = (last.start - start) / (u128::from(element.size()?) * 8) + 1;
                let lanes = self.in_order(element, used.min(count.into()) as u32, offset, leaves)?;
                Some(format!("{{{lanes}}}"))
            }
            Kind::Complex(part) => {
                let list = self.in_order(part, 2, offset, leaves)?;
                Some(format!("__builtin_complex(({part}){})", list.replacen(", ", &format!(", ({part})"), 1)))
            }
            Kind::Record(tag) if ty.is_union() => self.one_member(&tag.body()?, offset, leaves),
            Kind::Record(tag) => self.members(&tag.body()?, offset, leaves),
            _ => None,
        }
    }

    /// The first member of a union that the leaves fit.
    fn one_member(&mut self, body: &Body, offset: u64, leaves: &[Leaf]) -> Option<String> {
        let mut members = body.members.iter().enumerate().filter(|(_, member)| !member.is_padding());
        members.find_map(|(index, member)| {
            let text = self.initializer(member.ty, offset + member.offset, member.bit_field, leaves)?;
            Some(format!("{{.{} = {text}}}", member_name(&member, index)))
        })
    }

    fn members(&mut self, body: &Body, offset: u64, mut leaves: &[Leaf]) -> Option<String> {
        let mut items = Vec::new();
        for (index, member) in body.members.iter().enumerate().filter(|(_, member)| !member.is_padding()) {
            let offset = offset + member.offset;
            let (start, width) = extent(offset, member.ty, member.bit_field);
            // A flexible array member reaches past the end.
            let is_last = index + 1 == body.members.len();
            let own = take_before(&mut leaves, if is_last { u128::MAX } else { start + width });
            if !own.is_empty() {
                let text = self.initializer(member.ty, offset, member.bit_field, own)?;
                items.push(format!(".{} = {text}", member_name(&member, index)));
            }
        }
        leaves.is_empty().then(|| format!("{{{}}}", items.join(", ")))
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
