//! Turns the typed tree into lists of instructions, in one walk.

mod annotations;
mod asm;
mod assignment;
mod branch;
mod call;
mod data;
mod declaration;
mod exits;
mod expression;
mod lvalue;
mod size;
mod statement;

use ctyck_ir::{Code, Instruction, Label, Number, Op, Operand, PathId, UnaryOp, Value, ValueKind};
use ctyck_scope::{Linkage, Symbol, SymbolFlags, SymbolKind, Type, Types};
use ctyck_source::Loc;
use ctyck_target::Dialect;
use ctyck_typed::{BinaryOp, Constant, Expr, External, ExternalKind, LabelInfo};

use self::exits::Exits;
use self::statement::Targets;
use crate::draft::Draft;
use crate::list::{Lists, NodeId};

/// What the builder keeps from one external declaration to the next.
#[derive(Default)]
pub(crate) struct Scratch {
    /// The temporary that holds each bound, by its index.
    bounds: Vec<Option<Operand>>,
    /// The arguments of the calls that are being lowered.
    arguments: Vec<Operand>,
    exits: Exits,
    static_count: u32,
}

impl Scratch {
    pub fn reset(&mut self, external: &External, types: &Types, max_exit_actions: usize) {
        self.bounds.clear();
        self.bounds.resize(types.bound_count() as usize, None);
        self.exits.reset(external.labels.len(), max_exit_actions);
    }

    /// If so, the code lacks some of them.
    pub fn has_too_many_exit_actions(&self) -> bool {
        self.exits.is_over_limit()
    }
}

struct Builder<'b, 'a> {
    code: &'b mut Code,
    lists: &'b mut Lists<Instruction>,
    anchors: &'b mut Vec<NodeId>,
    label_nodes: &'b mut Vec<(Label, NodeId)>,
    scratch: &'b mut Scratch,
    types: &'b mut Types,
    dialect: &'b Dialect,
    labels: &'a [LabelInfo],

    /// The operators and operands that wait while a chain of operators is walked.
    operator_stack: Vec<&'a Expr<'a>>,
    routine: u32,
    /// New instructions go before this node: the routine's anchor, as a rule.
    cursor: NodeId,
    targets: Targets,
}

pub(crate) fn build(
    external: &External,
    dialect: &Dialect,
    code: &mut Code,
    draft: &mut Draft,
    scratch: &mut Scratch,
    types: &mut Types,
) {
    let Draft { lists, anchors, label_nodes } = draft;
    code.local_count = external.locals.len();
    code.label_count = external.labels.len();
    let mut builder = Builder {
        cursor: lists.new_list(),
        code,
        lists,
        anchors,
        label_nodes,
        scratch,
        types,
        dialect,
        labels: external.labels,

        operator_stack: Vec::new(),
        routine: 0,
        targets: Targets::default(),
    };
    for &symbol in external.locals.iter() {
        builder.add_local(symbol);
    }
    match external.kind {
        ExternalKind::Function(function) => builder.function(function),
        ExternalKind::Declarations(all) => {
            for declared in all.iter() {
                builder.file_declaration(declared);
            }
        }
        ExternalKind::Asm(_) => {}
    }
    builder.resolve_jumps();
}

impl Builder<'_, '_> {
    fn add_local(&mut self, symbol: Symbol) {
        let data = symbol.get();
        let kind = match data.kind {
            SymbolKind::Typedef | SymbolKind::Enumerator => ValueKind::Unused,
            SymbolKind::Function if data.is(SymbolFlags::NESTED) => ValueKind::Nested(symbol),
            _ if data.linkage != Linkage::None => ValueKind::Linked(symbol),
            _ if data.is(SymbolFlags::AUTOMATIC | SymbolFlags::PARAMETER) => {
                ValueKind::Automatic { symbol: Some(symbol), routine: 0 }
            }
            _ => self.new_static(Some(symbol)),
        };
        self.code.add(Value { ty: data.ty, kind });
    }

    fn new_static(&mut self, symbol: Option<Symbol>) -> ValueKind {
        self.scratch.static_count = self.scratch.static_count.wrapping_add(1);
        ValueKind::Static { symbol, id: self.scratch.static_count }
    }

    /// An object or a function, with the type that it has where it is named.
    #[inline]
    fn symbol(&mut self, symbol: Symbol) -> Operand {
        if symbol.is(SymbolFlags::LOCAL) {
            return Operand::from_index(symbol.index() as usize);
        }
        self.code.add(Value { ty: symbol.ty(), kind: ValueKind::Linked(symbol) })
    }

    #[inline]
    fn emit(&mut self, op: Op, loc: Loc) -> NodeId {
        self.emit_access(op, None, loc)
    }

    #[inline]
    fn emit_access(&mut self, op: Op, path: Option<PathId>, loc: Loc) -> NodeId {
        self.lists.insert_before(self.cursor, Instruction { op, path, loc })
    }

    /// The last instruction so far that is no annotation, or else the anchor.
    #[inline]
    fn last_instruction(&mut self) -> &mut Instruction {
        let mut node = self.lists.previous(self.cursor);
        while let Op::Annotation(_) = self.lists[node].op {
            node = self.lists.previous(node);
        }
        &mut self.lists[node]
    }

    #[inline]
    fn place_label(&mut self, label: Label) {
        let node = self.emit(Op::Label(label), Loc::NONE);
        self.label_nodes.push((label, node));
    }

    #[inline]
    fn ty(&self, operand: Operand) -> Type {
        self.code[operand].ty
    }

    #[inline]
    fn temporary(&mut self, ty: Type) -> Operand {
        self.code.add(Value { ty: ty.unqualified(), kind: ValueKind::Temporary { routine: self.routine } })
    }

    #[inline]
    fn integer(&mut self, ty: Type, value: i64) -> Operand {
        self.code.add(Value { ty: ty.unqualified(), kind: ValueKind::Integer(value) })
    }

    #[inline]
    fn byte_count(&mut self, bytes: u64) -> Operand {
        self.integer(self.types.size_t(), bytes.min(i64::MAX as u64) as i64)
    }

    #[inline]
    fn constant(&mut self, ty: Type, constant: &Constant) -> Operand {
        // The largest values of `unsigned __int128` look negative.
        if let Constant::Integer(value) = *constant
            && let Ok(value) = i64::try_from(value.get())
            && (value >= 0 || ty.integer().is_none_or(|integer| integer.is_signed))
        {
            return self.integer(ty, value);
        }
        self.code.numbers.push(Number::of(constant));
        self.code.add(Value { ty: ty.unqualified(), kind: ValueKind::Number(self.code.numbers.len() as u32 - 1) })
    }

    #[inline]
    fn unary(&mut self, op: UnaryOp, ty: Type, from: Operand, loc: Loc) -> Operand {
        let to = self.temporary(ty);
        self.emit(Op::Unary { op, to, from }, loc);
        to
    }

    #[inline]
    fn binary(&mut self, op: BinaryOp, ty: Type, left: Operand, right: Operand, loc: Loc) -> Operand {
        let to = self.temporary(ty);
        self.emit(Op::Binary { op, to, left, right }, loc);
        to
    }

    /// The operand's present value, safe from what runs next.
    #[inline]
    fn snapshot(&mut self, operand: Operand, loc: Loc) -> Operand {
        let value = self.code[operand];
        if value.is_variable() && !value.ty.has_variable_size() {
            return self.unary(UnaryOp::Copy, value.ty, operand, loc);
        }
        operand
    }

    fn void_pointer(&mut self) -> Type {
        self.types.pointer(self.types.void)
    }
}
