//! Random aggregates with initializers.
//!
//! The generator does not follow the current object through designators and elided braces: that is what is under test.
//! So some initializers have excess elements or are invalid, and the compilers must agree on those too.

use std::fmt;

use fastrand::Rng;

use crate::{Case, pick, simpler_lists};

#[derive(Clone)]
pub struct Object {
    ty: Type,
    items: Vec<Item>,
}

#[derive(Clone)]
enum Type {
    Scalar(&'static str),
    BitField {
        base: &'static str,
        width: u32,
    },
    /// Only the outermost may lack a length.
    Array {
        element: Box<Type>,
        length: Option<u32>,
    },
    Record {
        keyword: &'static str,
        members: Vec<Member>,
    },
}

#[derive(Clone)]
struct Member {
    /// Empty for an anonymous struct or union, and for a bit-field that only pads.
    name: String,
    ty: Type,
}

#[derive(Clone)]
struct Item {
    designators: Vec<String>,
    value: Value,
}

#[derive(Clone)]
enum Value {
    Literal(String),
    List(Vec<Item>),
}

impl Case for Object {
    /// It is an error in ctyck, and in gcc from version 14 on.
    const FLAGS: &[&str] = &["-Werror=int-conversion", "-Wno-overflow"];
    const COMPARES_WARNINGS: bool = true;

    fn random(rng: &mut Rng) -> Object {
        let depth = rng.u32(0..=2);
        let mut generator = Generator { rng, member_count: 0 };
        let mut ty = generator.aggregate(depth);
        if let Type::Array { length, .. } = &mut ty
            && generator.rng.bool()
        {
            *length = None;
        }
        Object { items: generator.items(&ty), ty }
    }

    fn definition(&self, name: &str) -> String {
        format!("{} = {};", self.ty.declaration(name), Value::List(self.items.clone()))
    }

    fn simpler(&self) -> Vec<Object> {
        let lists = simpler_lists(&self.items, Item::simpler);
        let mut all = Vec::from_iter(lists.into_iter().map(|items| Object { ty: self.ty.clone(), items }));
        all.extend(self.ty.simpler().into_iter().map(|ty| Object { ty, items: self.items.clone() }));
        all
    }
}

impl Type {
    fn declaration(&self, declarator: &str) -> String {
        match self {
            Type::Scalar(name) => format!("{name} {declarator}"),
            Type::BitField { base, width } => format!("{base} {declarator} : {width}"),
            Type::Array { element, length: Some(length) } => element.declaration(&format!("{declarator}[{length}]")),
            Type::Array { element, length: None } => element.declaration(&format!("{declarator}[]")),
            Type::Record { keyword, members } => {
                let body = String::from_iter(members.iter().map(|member| member.ty.declaration(&member.name) + "; "));
                format!("{keyword} {{ {body}}} {declarator}")
            }
        }
    }

    /// The subobjects that take the items of a list without designators, in order.
    fn positions(&self) -> Vec<&Type> {
        match self {
            Type::Scalar(_) | Type::BitField { .. } => Vec::new(),
            Type::Array { element, length } => vec![element; length.unwrap_or(4) as usize],
            Type::Record { keyword, members } => {
                let count = if *keyword == "union" { 1 } else { members.len() };
                members.iter().filter(|member| !member.is_padding()).map(|member| &member.ty).take(count).collect()
            }
        }
    }

    /// With those of its anonymous members.
    fn named_members(&self) -> Vec<&Member> {
        let Type::Record { members, .. } = self else { return Vec::new() };
        members
            .iter()
            .flat_map(|member| if member.name.is_empty() { member.ty.named_members() } else { vec![member] })
            .collect()
    }

    fn simpler(&self) -> Vec<Type> {
        match self {
            Type::Scalar("char") => Vec::new(),
            Type::Scalar(_) | Type::BitField { .. } => vec![Type::Scalar("char")],
            Type::Array { element, length } => {
                let arrays = element
                    .simpler()
                    .into_iter()
                    .map(|element| Type::Array { element: element.into(), length: *length });
                arrays.chain([Type::Scalar("char")]).collect()
            }
            Type::Record { keyword, members } => {
                let lists = simpler_lists(members, Member::simpler).into_iter();
                let records = lists.map(|members| Type::Record { keyword, members });
                records.filter(|record| !record.named_members().is_empty()).collect()
            }
        }
    }
}

impl Member {
    fn is_padding(&self) -> bool {
        self.name.is_empty() && matches!(self.ty, Type::BitField { .. })
    }

    fn simpler(&self) -> Vec<Member> {
        let types = if self.is_padding() { Vec::new() } else { self.ty.simpler() };
        types.into_iter().map(|ty| Member { name: self.name.clone(), ty }).collect()
    }
}

impl Item {
    fn simpler(&self) -> Vec<Item> {
        let mut all = Vec::new();
        if let Some((_, designators)) = self.designators.split_last() {
            all.push(Item { designators: designators.to_vec(), value: self.value.clone() });
        }
        if let Value::List(items) = &self.value {
            let lists = simpler_lists(items, Item::simpler).into_iter().map(Value::List);
            let values = lists.chain([Value::Literal("1".to_owned())]);
            all.extend(values.map(|value| Item { designators: self.designators.clone(), value }));
        }
        all
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Value::Literal(text) => f.write_str(text),
            Value::List(items) => {
                f.write_str("{ ")?;
                for Item { designators, value } in items {
                    let equals = if designators.is_empty() { "" } else { " = " };
                    write!(f, "{}{equals}{value}, ", designators.concat())?;
                }
                f.write_str("}")
            }
        }
    }
}

struct Generator<'r> {
    rng: &'r mut Rng,
    member_count: u32,
}

impl Generator<'_> {
    fn one_in(&mut self, count: u32) -> bool {
        self.rng.u32(..count) == 0
    }

    fn any_type(&mut self, depth: u32) -> Type {
        if depth > 0 && !self.one_in(3) {
            return self.aggregate(depth - 1);
        }
        Type::Scalar(pick(
            self.rng,
            &["char", "char", "unsigned char", "_Bool", "unsigned short", "int", "long", "float"],
        ))
    }

    fn aggregate(&mut self, depth: u32) -> Type {
        if self.rng.bool() {
            return Type::Array { element: self.any_type(depth).into(), length: Some(self.rng.u32(1..=4)) };
        }
        let keyword = pick(self.rng, &["struct", "struct", "union"]);
        let mut members = Vec::new();
        for _ in 0..self.rng.u32(1..=4) {
            if self.one_in(10) {
                let ty = Type::BitField { base: "int", width: self.rng.u32(0..6) };
                members.push(Member { name: String::new(), ty });
            }
            members.push(self.member(depth));
        }
        Type::Record { keyword, members }
    }

    fn member(&mut self, depth: u32) -> Member {
        let ty = match self.rng.u32(..10) {
            0 => Type::BitField { base: pick(self.rng, &["int", "unsigned", "long"]), width: self.rng.u32(1..=32) },
            1 => {
                Type::BitField { base: pick(self.rng, &["signed char", "unsigned short"]), width: self.rng.u32(1..=8) }
            }
            _ => self.any_type(depth),
        };
        self.member_count += 1;
        let is_anonymous = matches!(ty, Type::Record { .. }) && self.one_in(3);
        let name = if is_anonymous { String::new() } else { format!("m{}", self.member_count) };
        Member { name, ty }
    }

    fn items(&mut self, ty: &Type) -> Vec<Item> {
        let positions = ty.positions();
        let mut items = Vec::new();
        let in_order = self.rng.usize(..=positions.len());
        for position in &positions[..in_order] {
            self.push_value(Vec::new(), position, &mut items);
        }
        while items.is_empty() || self.rng.bool() {
            let (designators, target) = self.designation(ty);
            self.push_value(designators, target, &mut items);
            while self.one_in(4) {
                items.push(Item { designators: Vec::new(), value: self.number() });
            }
        }
        items
    }

    /// Where it leaves out the braces, it pushes an item for each scalar.
    fn push_value(&mut self, mut designators: Vec<String>, ty: &Type, items: &mut Vec<Item>) {
        let value = match ty {
            Type::Scalar(_) | Type::BitField { .. } => self.number(),
            Type::Array { element, length }
                if let Some(prefix) = string_prefix(element)
                    && self.rng.bool() =>
            {
                self.string(prefix, length.unwrap_or(4))
            }
            _ if self.one_in(12) => Value::List(Vec::new()),
            _ if self.one_in(3) => {
                for position in ty.positions() {
                    self.push_value(std::mem::take(&mut designators), position, items);
                }
                return;
            }
            _ => Value::List(self.items(ty)),
        };
        items.push(Item { designators, value });
    }

    fn designation<'t>(&mut self, mut ty: &'t Type) -> (Vec<String>, &'t Type) {
        let mut designators = Vec::new();
        while designators.is_empty() || self.rng.bool() {
            match ty {
                Type::Scalar(_) | Type::BitField { .. } => break,
                Type::Array { element, length } => {
                    designators.push(self.index(length.unwrap_or(6)));
                    ty = element;
                }
                Type::Record { .. } => {
                    let member = pick(self.rng, &ty.named_members());
                    designators.push(format!(".{}", member.name));
                    ty = &member.ty;
                }
            }
        }
        (designators, ty)
    }

    fn index(&mut self, length: u32) -> String {
        let last = if self.one_in(60) { length } else { self.rng.u32(..length) };
        if self.one_in(4) { format!("[{} ... {last}]", self.rng.u32(..=last)) } else { format!("[{last}]") }
    }

    fn number(&mut self) -> Value {
        let number = if self.one_in(6) { self.rng.i32(..) } else { self.rng.i32(0..100) };
        Value::Literal(number.to_string())
    }

    /// It may fill the array with no room for a null, or be too long.
    fn string(&mut self, prefix: &str, capacity: u32) -> Value {
        let length = if self.one_in(12) { capacity + 1 } else { self.rng.u32(..=capacity) };
        let text = String::from_iter((0..length).map(|_| self.rng.lowercase()));
        let string = Value::Literal(format!("{prefix}\"{text}\""));
        if self.one_in(4) { Value::List(vec![Item { designators: Vec::new(), value: string }]) } else { string }
    }
}

/// Of the strings that can initialize an array of this type.
fn string_prefix(element: &Type) -> Option<&'static str> {
    match element {
        Type::Scalar("char" | "unsigned char") => Some(""),
        Type::Scalar("unsigned short") => Some("u"),
        _ => None,
    }
}
