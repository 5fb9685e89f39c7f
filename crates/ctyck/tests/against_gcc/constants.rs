//! Random arithmetic constant expressions. The object holds the type and the value of one.

use std::fmt;

use fastrand::Rng;

use crate::{Case, pick};

const INTEGER_TYPES: [&str; 14] = [
    "_Bool",
    "char",
    "signed char",
    "unsigned char",
    "short",
    "unsigned short",
    "int",
    "unsigned",
    "long",
    "unsigned long",
    "long long",
    "unsigned long long",
    "__int128",
    "unsigned __int128",
];
const FLOATING_TYPES: [&str; 3] = ["float", "double", "long double"];
const COMPARISONS: [&str; 8] = ["<", ">", "<=", ">=", "==", "!=", "&&", "||"];
const CHARACTERS: [&str; 7] = ["'a'", r"'\0'", r"'\377'", r"'\x80'", r"L'\xffffffff'", r"u'\xffff'", r"U'\xffffffff'"];

/// Text with a `$` for each operand.
#[derive(Clone)]
pub struct Expr {
    template: String,
    operands: Vec<Expr>,
}

impl Case for Expr {
    const FLAGS: &[&str] = &[];
    const COMPARES_WARNINGS: bool = false;

    fn random(rng: &mut Rng) -> Expr {
        let depth = rng.u32(1..=4);
        arithmetic(rng, depth)
    }

    fn definition(&self, name: &str) -> String {
        let types = INTEGER_TYPES.iter().chain(&FLOATING_TYPES).enumerate();
        let associations = String::from_iter(types.map(|(number, ty)| format!(", {ty}: {number}")));
        format!(
            "struct {{ char type; __typeof__({self}) value; }} {name} = {{ _Generic({self}{associations}), {self} }};"
        )
    }

    fn simpler(&self) -> Vec<Expr> {
        let mut all = self.operands.clone();
        if self.template != "1" {
            all.push(leaf("1"));
        }
        for (index, operand) in self.operands.iter().enumerate() {
            for replacement in operand.simpler() {
                let mut simpler = self.clone();
                simpler.operands[index] = replacement;
                all.push(simpler);
            }
        }
        all
    }
}

impl fmt::Display for Expr {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut operands = self.operands.iter();
        for text in self.template.split('$') {
            f.write_str(text)?;
            match operands.next() {
                Some(operand) if operand.operands.is_empty() => write!(f, "{operand}")?,
                Some(operand) => write!(f, "({operand})")?,
                None => {}
            }
        }
        Ok(())
    }
}

fn leaf(text: impl Into<String>) -> Expr {
    node(text, [])
}

fn node<const N: usize>(template: impl Into<String>, operands: [Expr; N]) -> Expr {
    Expr { template: template.into(), operands: operands.into() }
}

fn arithmetic(rng: &mut Rng, depth: u32) -> Expr {
    if rng.u32(..4) == 0 { floating(rng, depth) } else { integer(rng, depth) }
}

fn integer(rng: &mut Rng, depth: u32) -> Expr {
    let Some(depth) = depth.checked_sub(1) else { return integer_leaf(rng) };
    match rng.u32(..20) {
        0 => integer_leaf(rng),
        1..=2 => node(format!("{}$", pick(rng, &["-", "+", "~"])), [integer(rng, depth)]),
        3 => node("!$", [arithmetic(rng, depth)]),
        4..=7 => node(format!("({})$", pick(rng, &INTEGER_TYPES)), [arithmetic(rng, depth)]),
        8..=12 => {
            let operator = pick(rng, &["+", "-", "*", "/", "%", "&", "|", "^"]);
            node(format!("$ {operator} $"), [integer(rng, depth), integer(rng, depth)])
        }
        13..=14 => node(format!("$ {} $", pick(rng, &["<<", ">>"])), [integer(rng, depth), shift_count(rng, depth)]),
        15..=16 => node(format!("$ {} $", pick(rng, &COMPARISONS)), [arithmetic(rng, depth), arithmetic(rng, depth)]),
        17 => node("$ ? $ : $", [arithmetic(rng, depth), integer(rng, depth), integer(rng, depth)]),
        18 => node("$ ?: $", [integer(rng, depth), integer(rng, depth)]),
        _ => node(pick(rng, &["sizeof $", "_Alignof(__typeof__($))"]), [arithmetic(rng, depth)]),
    }
}

fn shift_count(rng: &mut Rng, depth: u32) -> Expr {
    if rng.bool() {
        leaf(pick(rng, &["0", "1", "7", "8", "15", "30", "31", "31ull", "32", "63", "64", "127"]))
    } else {
        node("$ & 31", [integer(rng, depth)])
    }
}

fn integer_leaf(rng: &mut Rng) -> Expr {
    match rng.u32(..12) {
        0 => leaf(pick(rng, &CHARACTERS)),
        1 => layout_query(rng),
        _ => integer_constant(rng),
    }
}

/// Most are small, or next to the limit of a type.
fn integer_constant(rng: &mut Rng) -> Expr {
    let value = match rng.u32(..4) {
        0 => rng.u64(..10),
        1 => rng.u64(..) >> rng.u32(..64),
        _ => {
            let all_ones = u64::MAX >> (64 - pick(rng, &[7, 8, 15, 16, 24, 31, 32, 53, 63, 64]));
            all_ones.wrapping_add_signed(rng.i64(-1..=2))
        }
    };
    let suffix = pick(rng, &["", "", "", "u", "l", "ul", "ll", "ull"]);
    match rng.u32(..4) {
        0 => leaf(format!("{value:#x}{suffix}")),
        1 => leaf(format!("0{value:o}{suffix}")),
        _ => leaf(format!("{value}{suffix}")),
    }
}

fn layout_query(rng: &mut Rng) -> Expr {
    let types = [&INTEGER_TYPES[..], &FLOATING_TYPES].concat();
    let first = pick(rng, &types);
    let element = pick(rng, &types);
    let bits = rng.u32(1..=32);
    let length = rng.u32(1..4);
    let record =
        format!("struct {{ {first} a; unsigned b : {bits}; struct {{ char c; {element} d[{length}]; }} e[2]; }}");
    match rng.u32(..3) {
        0 => leaf(format!("sizeof({record})")),
        1 => leaf(format!("_Alignof({record})")),
        _ => leaf(format!("__builtin_offsetof({record}, e[{}].d[{}])", rng.u32(..2), rng.u32(..length))),
    }
}

fn floating(rng: &mut Rng, depth: u32) -> Expr {
    let Some(depth) = depth.checked_sub(1) else { return floating_constant(rng) };
    let operator = pick(rng, &["+", "-", "*", "/"]);
    match rng.u32(..8) {
        0 => floating_constant(rng),
        1 => node("-$", [floating(rng, depth)]),
        2..=3 => node(format!("({})$", pick(rng, &FLOATING_TYPES)), [arithmetic(rng, depth)]),
        4..=5 => node(format!("$ {operator} $"), [floating(rng, depth), arithmetic(rng, depth)]),
        6 => node(format!("$ {operator} $"), [integer(rng, depth), floating(rng, depth)]),
        _ => node("$ ? $ : $", [arithmetic(rng, depth), floating(rng, depth), integer(rng, depth)]),
    }
}

fn floating_constant(rng: &mut Rng) -> Expr {
    let suffix = pick(rng, &["", "f", "L"]);
    let digits = match rng.u32(..4) {
        0 => pick(rng, &["0.0", "0.5", "1.0", "0.1", "255.9", "16777217.0", "2147483648.0", "1e38", "1e-45", "1e308"])
            .to_owned(),
        1 => format!("{:#x}.{:x}p{}", rng.u8(..), rng.u64(..), rng.i32(-40..40)),
        _ => format!("{}.{}e{}", rng.u32(..1000), rng.u64(..), rng.i32(-6..6)),
    };
    leaf(digits + suffix)
}
