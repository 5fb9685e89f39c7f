//! A fast type checker for C, as a library.
//!
//! Give [`check_file`] or [`check_text`] some C and gcc's flags as [`Options`]. The [`Unit`] that comes back has the
//! findings as data, the type of each file-scope declaration, the layout of each struct, and each function's code. No
//! compiler is run. A tool that holds a tree from the lang-c crate gives it to [`check_lang_c`].
//!
//! ```
//! use ctyck_driver::{Options, check_text};
//!
//! let options = Options::from_flags(["-std=c17", "-DSIDES=4"])?;
//! let unit = check_text("box.c", "short sides[SIDES];\nint *first = sides;\n", &options);
//!
//! assert!(unit.has_errors());
//! assert!(unit.findings()[0].to_string().starts_with("box.c:2:14: error: "));
//! assert_eq!(unit.declaration("sides").unwrap().ty.size(), Some(8));
//! # Ok::<(), ctyck_driver::Error>(())
//! ```
//!
//! Later releases keep working all that this page lists. The other `ctyck-` crates, which do the work, may change at any
//! time.
#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod lang_c_tree;
mod options;
mod types;
mod unit;

pub use ctyck_diagnostics::{ColumnUnit, Edit, Finding, Place, Remark, Severity};
/// The version of the lang-c crate whose trees [`check_lang_c`] takes.
pub use ctyck_parser::lang_c::upstream as lang_c;
pub use ctyck_project::Error;
pub use lang_c_tree::check_lang_c;
pub use options::Options;
pub use types::{Layout, Member, Record, Type, TypeKind};
pub use unit::{Declaration, DeclarationKind, Unit, check_file, check_text};
