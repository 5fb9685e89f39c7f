//! Storage classes (C23 6.7.2).

use ctyck_diagnostics::{error, warning};
use ctyck_parser::ast::StorageClass;
use ctyck_scope::Storage;
use ctyck_source::Loc;

use crate::Check;

/// The storage classes of one list of specifiers.
#[derive(Clone, Copy, Default)]
pub(crate) struct StorageClasses {
    /// `typedef`, `extern`, `static`, `auto` or `register`.
    pub(crate) class: Option<StorageClass>,
    pub(crate) is_thread_local: bool,
    pub(crate) is_constexpr: bool,
    /// C23's `auto` beside another class, where it can only ask for inference.
    pub(crate) has_extra_auto: bool,
    /// The location of the last storage class.
    pub(crate) loc: Loc,
}

pub(crate) fn spelling(class: StorageClass) -> &'static str {
    match class {
        StorageClass::Typedef => "typedef",
        StorageClass::Extern => "extern",
        StorageClass::Static => "static",
        StorageClass::Auto => "auto",
        StorageClass::Register => "register",
        StorageClass::ThreadLocal => "_Thread_local",
        StorageClass::GnuThread => "__thread",
        StorageClass::Constexpr => "constexpr",
    }
}

impl StorageClasses {
    #[inline]
    pub(crate) fn is(&self, class: StorageClass) -> bool {
        self.class == Some(class)
    }

    /// One of the storage classes, if there is any.
    pub(crate) fn any(&self) -> Option<StorageClass> {
        if self.is_thread_local {
            Some(StorageClass::ThreadLocal)
        } else if self.is_constexpr {
            Some(StorageClass::Constexpr)
        } else {
            self.class
        }
    }

    pub(super) fn remove_auto(&mut self) {
        if self.is(StorageClass::Auto) {
            self.class = None;
        }
    }

    pub(super) fn for_linkage(&self, is_file_scope: bool) -> Storage {
        match self.class {
            Some(StorageClass::Extern) => Storage::Extern,
            Some(StorageClass::Static) => Storage::Static,
            _ if self.is_constexpr && is_file_scope => Storage::Static,
            Some(_) => Storage::Automatic,
            None => Storage::Unspecified,
        }
    }

    fn is_valid(&self) -> bool {
        use StorageClass::*;
        let allows_thread_local = matches!(self.class, None | Some(Extern | Static)) && !self.is_constexpr;
        if self.is_thread_local && !allows_thread_local {
            return false;
        }
        match self.class {
            Some(Typedef) => !self.is_constexpr && !self.has_extra_auto,
            Some(Extern) => !self.is_constexpr,
            _ => true,
        }
    }
}

impl Check<'_, '_> {
    #[inline]
    pub(crate) fn add_storage_class(&self, classes: &mut StorageClasses, class: StorageClass, loc: Loc) {
        let mut next = StorageClasses { loc, ..*classes };
        let is_repeated = match class {
            StorageClass::ThreadLocal | StorageClass::GnuThread => std::mem::replace(&mut next.is_thread_local, true),
            StorageClass::Constexpr => std::mem::replace(&mut next.is_constexpr, true),
            StorageClass::Auto if self.dialect.c23() && next.any().is_some_and(|other| other != class) => {
                std::mem::replace(&mut next.has_extra_auto, true)
            }
            _ => next.class.replace(class).is_some(),
        };
        if self.dialect.c23() && classes.is(StorageClass::Auto) && class != StorageClass::Auto {
            next.remove_auto();
            next.has_extra_auto = true;
        }
        let has_displaced_auto = next.has_extra_auto != classes.has_extra_auto;
        if (is_repeated && !has_displaced_auto) || !next.is_valid() {
            error!(
                self.diagnostics,
                INVALID_SPECIFIERS,
                loc,
                "conflicting storage classes: '{}' cannot be combined with the one before it",
                spelling(class)
            );
            return;
        }
        if class == StorageClass::ThreadLocal {
            since!(self, C11, loc, "ISO C before C11 does not have '_Thread_local'");
        }
        *classes = next;
    }

    #[cold]
    pub(super) fn warn_of_late_specifier(&self, word: &str, loc: Loc) {
        warning!(self.diagnostics, OLD_STYLE_DECLARATION, loc, "'{word}' should come first in the declaration");
    }
}
