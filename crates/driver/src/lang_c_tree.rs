//! Checking a tree that the lang-c crate has made.

use std::path::Path;
use std::sync::Arc;

use ctyck_preprocess::Files;
use ctyck_project::Language;
use ctyck_source::SourceFile;
use ctyck_unit::{Pipeline, with_large_stack};

use crate::lang_c::driver::Parse;
use crate::{Options, Unit};

/// Checks a lang-c tree. To keep the tree for yourself too, pass an [`Arc`] of it.
///
/// The tree's spans must lie in its `source`, from which the locations, parentheses and pragmas are read. Findings
/// follow the line markers in that text, and name `path` where there is none. Flags for the preprocessor have no
/// effect.
///
/// ```
/// use ctyck_driver::lang_c::driver::{Config, parse_preprocessed};
/// use ctyck_driver::{Options, check_lang_c};
///
/// let text = "# 7 \"box.c\"\nshort sides[4];\nint *first = sides;\n";
/// let parse = parse_preprocessed(&Config::with_gcc(), text.to_owned()).unwrap();
/// let unit = check_lang_c("box.i", parse, &Options::default());
///
/// assert!(unit.findings()[0].to_string().starts_with("box.c:8:14: error: "));
/// assert_eq!(unit.declaration("sides").unwrap().ty.size(), Some(8));
/// ```
pub fn check_lang_c(path: impl AsRef<Path>, parse: impl Into<Arc<Parse>>, options: &Options) -> Unit {
    let parse = parse.into();
    let files = Arc::<Files>::default();
    let wanted = options.wanted();
    let job = options.job(path.as_ref(), Language::Preprocessed, &files);
    // Not decoded, since the spans count these very bytes.
    let file = Arc::new(SourceFile::new(parse.source.clone().into_bytes()));
    with_large_stack(|| Unit::new(Pipeline::of_tree(parse, &files, &job, file, wanted), wanted))
}
