//! `--emit=dag`: interned types as a Graphviz graph. A node is drawn once, however often it is reached.

use ctyck_scope::{Kind, Length, Qualifiers, Type};
use ctyck_source::Name;
use rustc_hash::FxHashMap;

#[derive(Default)]
struct TypeGraph {
    out: String,
    ids: FxHashMap<Type, usize>,
    /// Numbered, and not yet drawn.
    pending: Vec<Type>,
}

pub(crate) fn print(declarations: impl Iterator<Item = (Name, Type)>) -> String {
    let mut graph = TypeGraph { out: "digraph types {\n  node [shape=box];\n".into(), ..TypeGraph::default() };
    for (index, (name, ty)) in declarations.enumerate() {
        put!(graph.out, "  d{index} [label={}, shape=plaintext];\n", quoted(name.as_str()));
        graph.edge(&format!("d{index}"), "", ty);
        while let Some(ty) = graph.pending.pop() {
            graph.draw(ty);
        }
    }
    graph.out + "}\n"
}

fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}

impl TypeGraph {
    /// Qualifiers are not part of a node: they stand on the edge that leads to it.
    fn edge(&mut self, from: &str, role: &str, ty: Type) {
        let node = ty.without_qualifier_bits();
        let count = self.ids.len();
        let id = *self.ids.entry(node).or_insert_with(|| {
            self.pending.push(node);
            count
        });
        let qualifiers =
            [(Qualifiers::CONST, "const"), (Qualifiers::VOLATILE, "volatile"), (Qualifiers::RESTRICT, "restrict")];
        let words = qualifiers.into_iter().filter(|&(bit, _)| ty.qualifiers().contains(bit)).map(|(_, word)| word);
        let label = [role].into_iter().filter(|role| !role.is_empty()).chain(words).collect::<Vec<_>>().join(" ");
        let attributes = if label.is_empty() { label } else { format!(" [label={}]", quoted(&label)) };
        put!(self.out, "  {from} -> t{id}{attributes};\n");
    }

    fn draw(&mut self, ty: Type) {
        let part = |part| vec![(String::new(), part)];
        let (label, parts) = match (ty.typedef(), ty.kind()) {
            (Some((name, aliased)), _) => (format!("typedef {name}"), part(aliased)),
            _ if ty.is_atomic() => ("_Atomic".into(), part(ty.unqualified())),
            (_, Kind::Pointer(pointee)) => ("pointer".into(), part(pointee)),
            (_, Kind::Array(element, Length::Fixed(length))) => (format!("array [{length}]"), part(element)),
            (_, Kind::Array(element, _)) => ("array []".into(), part(element)),
            (_, Kind::Vector(element, count)) => (format!("vector [{count}]"), part(element)),
            (_, Kind::Complex(real)) => ("_Complex".into(), part(real)),
            (_, Kind::Function(function)) => {
                let label = match (function.is_variadic, function.has_prototype) {
                    (true, _) => "function, variadic",
                    (false, true) => "function",
                    (false, false) => "function, no prototype",
                };
                let parameters = (1..).zip(function.parameters.iter()).map(|(at, ty): (u32, _)| (at.to_string(), ty));
                (label.into(), [("returns".into(), function.result)].into_iter().chain(parameters).collect())
            }
            _ => (ty.to_string(), Vec::new()),
        };
        let name = format!("t{}", self.ids[&ty]);
        put!(self.out, "  {name} [label={}];\n", quoted(&label));
        for (role, part) in parts {
            self.edge(&name, &role, part);
        }
    }
}
