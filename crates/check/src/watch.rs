//! What an editor wants to know of an external declaration: what each name in it stands for, and what is in sight at
//! the cursor. Nothing here changes a finding.

use ctyck_scope::{Member, Symbol, Tag, TagKind, Type};
use ctyck_source::{Loc, Name};
use ctyck_typed::{Case, Expr, LabelId};

use crate::Check;

/// It is filled anew for each external declaration, and its handles are valid until that is released.
#[derive(Default)]
pub struct Watch {
    pub references: Vec<Reference>,
    /// The name that stands in the text where the cursor is. Without one, the fields below stay empty.
    pub marker: Option<Name>,
    /// Each call comes before those in its arguments.
    pub calls: Vec<CallSite>,
    pub cursor: Option<Cursor>,
}

/// A name in the source, and what it stands for there.
#[derive(Clone, Copy)]
pub struct Reference {
    pub loc: Loc,
    pub referent: Referent,
    pub role: Role,
}

#[derive(Clone, Copy)]
pub enum Referent {
    Symbol(Symbol),
    /// The offset is from the start of the struct that it is looked up in.
    Member {
        name: Name,
        ty: Type,
        declared_at: Loc,
        offset: u64,
    },
    Tag(Tag),
    Label(Name, LabelId),
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
pub enum Role {
    Use,
    Declaration,
    Definition,
}

#[derive(Clone, Copy)]
pub struct CallSite {
    pub callee: Type,
    /// The last name in the callee.
    pub named: Option<Referent>,
    pub argument_count: usize,
    pub close: Loc,
}

/// What the checker knew when it came to the marker, and what it made of it afterwards.
pub struct Cursor {
    pub position: CursorPosition,
    /// Outermost first, hidden ones too.
    pub locals: Vec<Symbol>,
    /// The type to which the expression that ends in the marker is converted, as by assignment.
    pub assigned_to: Option<Type>,
    /// The type of the innermost `switch` around it, and the ranges of values that have a `case` so far.
    pub switch: Option<(Type, Vec<(i128, i128)>)>,
}

#[derive(Clone, Copy)]
pub enum CursorPosition {
    Expression,
    /// After `.` or `->` on an operand of this type, or in a designator for it.
    Member(Type),
    Tag(TagKind),
}

impl Referent {
    /// `None` for a tag that has none.
    pub fn name(self) -> Option<Name> {
        match self {
            Referent::Symbol(symbol) => Some(symbol.name()),
            Referent::Member { name, .. } | Referent::Label(name, _) => Some(name),
            Referent::Tag(tag) => tag.name(),
        }
    }

    pub(crate) fn member(name: Name, member: Member, offset: u64) -> Referent {
        Referent::Member { name, ty: member.ty, declared_at: member.loc, offset }
    }
}

impl Watch {
    pub(crate) fn clear(&mut self) {
        self.references.clear();
        self.calls.clear();
        self.cursor = None;
    }
}

impl Check<'_, '_> {
    #[inline]
    pub(crate) fn refer(&mut self, loc: Loc, referent: Referent, role: Role) {
        if let Some(watch) = &mut self.watch {
            watch.references.push(Reference { loc, referent, role });
        }
    }

    /// Returns whether the name is the marker.
    #[inline]
    pub(crate) fn meets_cursor(&mut self, name: Name, position: CursorPosition) -> bool {
        let Some(watch) = self.watch.as_mut().filter(|watch| watch.marker == Some(name)) else { return false };
        let locals = self.scopes.local_symbols().collect();
        watch.cursor.get_or_insert(Cursor { position, locals, assigned_to: None, switch: None });
        true
    }

    #[inline]
    pub(crate) fn note_call(&mut self, callee: &Expr, argument_count: usize, close: Loc) {
        if let Some(watch) = self.watch.as_mut().filter(|watch| watch.marker.is_some()) {
            let named = watch.references.last().map(|reference| reference.referent);
            watch.calls.push(CallSite { callee: callee.ty, named, argument_count, close });
        }
    }

    /// The text ends at the marker, so whatever is finished after it lies around it.
    #[inline]
    fn cursor_within(&mut self) -> Option<&mut Cursor> {
        self.watch.as_mut()?.cursor.as_mut()
    }

    #[inline]
    pub(crate) fn note_assigned_type(&mut self, ty: Type) {
        if let Some(cursor) = self.cursor_within() {
            cursor.assigned_to.get_or_insert(ty);
        }
    }

    #[inline]
    pub(crate) fn note_switch(&mut self, ty: Type, cases: &[Case]) {
        if let Some(cursor) = self.cursor_within() {
            let ranges = cases.iter().map(|case| (case.first.get(), case.last.get()));
            cursor.switch.get_or_insert_with(|| (ty, ranges.collect()));
        }
    }
}
