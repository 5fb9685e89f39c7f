//! Attributes on things that they do not apply to. gcc ignores most, and rejects a few.

use ctyck_source::Name;
use ctyck_target::builtins::{AttributeKind, Subjects};

use super::Attribute;
use crate::Check;

impl Check<'_, '_> {
    #[cold]
    pub(super) fn report_misplaced(&self, attribute: Attribute, subject: Subjects, name: Option<Name>) {
        use AttributeKind::*;
        let is_declared = subject.intersects(Subjects::DECLARATION | Subjects::LABEL);
        let is_error = match attribute.kind {
            Aligned | WarnIfNotAligned | Section | CountedBy | StrictFlexArray => is_declared,
            NoInstrumentFunction | NoSplitStack | NoStackLimit => is_declared,
            DesignatedInit => subject != Subjects::STATEMENT,
            Weak => subject.intersects(Subjects::AUTOMATIC | Subjects::STATIC_LOCAL),
            Noinit | Persistent => subject == Subjects::AUTOMATIC,
            _ => false,
        };
        let named = name.map(|name| format!(" such as '{name}'")).unwrap_or_default();
        let reason = match attribute.kind.subjects() {
            Subjects::CALLABLE | Subjects::FUNCTION => format_args!("applies only to functions"),
            Subjects::STATEMENT => format_args!("applies only to statements"),
            _ => format_args!("does not apply to {}{named}", noun(subject)),
        };
        if is_error { self.reject_attribute(attribute, reason) } else { self.ignore_attribute(attribute, reason) }
    }
}

fn noun(subject: Subjects) -> &'static str {
    match subject {
        Subjects::FUNCTION => "a function",
        Subjects::GLOBAL => "a global variable",
        Subjects::STATIC_LOCAL => "a static local variable",
        Subjects::AUTOMATIC => "a local variable",
        Subjects::PARAMETER => "a parameter",
        Subjects::FIELD => "a member",
        Subjects::ENUMERATOR => "an enumerator",
        Subjects::STRUCT => "a struct",
        Subjects::UNION => "a union",
        Subjects::ENUM => "an enum",
        Subjects::LABEL => "a label",
        Subjects::STATEMENT => "a statement",
        _ => "a type",
    }
}
