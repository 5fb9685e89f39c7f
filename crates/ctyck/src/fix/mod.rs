//! `--fix`: applies fixes to the files' texts in memory, checks those again, and only then writes them.

mod edits;
mod save;

use std::collections::{BTreeMap, HashMap};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ctyck_diagnostics::{Edit, Finding, Severity};
use ctyck_host::paths;
use ctyck_preprocess::Files;

use crate::batch::Verdict;
use crate::command_line::Fix;
use crate::failure::{Failure, say};
use crate::report::counted;

/// One fix can uncover the next: a name that is misspelled twice is reported once.
const MAX_ROUNDS: usize = 10;

/// A file's text with the fixes so far.
#[derive(Clone)]
struct Draft {
    shown_path: Arc<Path>,
    /// As it was first checked.
    original: Arc<[u8]>,
    text: Vec<u8>,
    fix_count: usize,
}

/// By canonical path.
type Drafts = BTreeMap<PathBuf, Draft>;

/// For each file, its fixes in the order of the text.
type Fixes<'f> = BTreeMap<PathBuf, Vec<&'f [Edit]>>;

/// Gives the verdict on the files as they are left.
pub fn run(which: Fix, check: impl Fn(Files) -> Result<Verdict, Failure>) -> Result<Verdict, Failure> {
    let check_drafts = |drafts: &Drafts| {
        let files = Files::default();
        for (path, draft) in drafts {
            files.set_overlay(path, Some(draft.text.clone()));
        }
        check(files)
    };
    let mut drafts = Drafts::new();
    let mut verdict = check_drafts(&drafts)?;
    for _ in 0..MAX_ROUNDS {
        let Some(better) = round(which, &drafts, &verdict, &check_drafts)? else { break };
        (drafts, verdict) = better;
    }
    let mut is_all_saved = true;
    for (path, draft) in &drafts {
        let saved = save::save(path, &draft.original, &draft.text);
        is_all_saved &= saved.is_ok();
        report(draft, saved);
    }
    if is_all_saved { Ok(verdict) } else { check(Files::default()) }
}

/// `None` if there is no more to fix.
fn round(
    which: Fix,
    drafts: &Drafts,
    verdict: &Verdict,
    check: &impl Fn(&Drafts) -> Result<Verdict, Failure>,
) -> Result<Option<(Drafts, Verdict)>, Failure> {
    let mut fixes = fixes_of(&verdict.findings, which);
    for _ in 0..MAX_ROUNDS {
        if fixes.is_empty() {
            break;
        }
        let trial = with_fixes(drafts, &fixes);
        let outcome = check(&trial)?;
        let has_harmful = which == Fix::Certain && drop_harmful(&mut fixes, &verdict.findings, &outcome.findings);
        if !has_harmful {
            return Ok(Some((trial, outcome)));
        }
    }
    Ok(None)
}

fn fixes_of(findings: &[Finding], which: Fix) -> Fixes<'_> {
    let mut fixes = Fixes::new();
    for finding in findings {
        let edits = if which == Fix::All { finding.any_edits() } else { &finding.edits };
        let Some(Edit { place: first, .. }) = edits.first() else { continue };
        let is_in_one_file = edits.iter().all(|edit| edit.place.path == first.path);
        // A file whose `#line` names another was made from that one, and would lose the fix when it is made again.
        let is_generated = *first.physical_path() != first.path;
        if is_in_one_file && !is_generated && !paths::is_pseudo(&first.path) {
            fixes.entry(paths::canonical(&first.path)).or_default().push(edits);
        }
    }
    for of_file in fixes.values_mut() {
        *of_file = edits::without_overlaps(of_file);
    }
    fixes
}

fn with_fixes(drafts: &Drafts, fixes: &Fixes) -> Drafts {
    let mut drafts = drafts.clone();
    for (path, fixes) in fixes {
        let place = &fixes[0][0].place;
        let new = || Draft {
            shown_path: place.path.clone(),
            original: place.file_text().into(),
            text: Vec::new(),
            fix_count: 0,
        };
        let draft = drafts.entry(path.clone()).or_insert_with(new);
        draft.text = edits::apply(place.file_text(), fixes);
        draft.fix_count += fixes.len();
    }
    drafts
}

/// An error that was not there before shows that the fix nearest to it was not the one reading after all. Returns
/// whether any fix was dropped.
fn drop_harmful(fixes: &mut Fixes, before: &[Finding], after: &[Finding]) -> bool {
    let mut known = HashMap::<_, usize>::new();
    for finding in before.iter().filter(|finding| finding.edits.is_empty()) {
        *known.entry((&finding.place.path, &finding.message)).or_default() += 1;
    }
    let mut new_errors = BTreeMap::<PathBuf, Vec<usize>>::new();
    // One that has a certain fix of its own was only hidden by its neighbour.
    for finding in after.iter().filter(|finding| finding.severity == Severity::Error && finding.edits.is_empty()) {
        match known.get_mut(&(&finding.place.path, &finding.message)) {
            Some(count) if *count > 0 => *count -= 1,
            _ => new_errors.entry(paths::canonical(&finding.place.path)).or_default().push(finding.place.range().start),
        }
    }
    let mut has_dropped = false;
    for (path, offsets) in new_errors {
        if let Some(of_file) = fixes.get_mut(&path) {
            edits::drop_nearest(of_file, &offsets);
            has_dropped = true;
        }
    }
    fixes.retain(|_, of_file| !of_file.is_empty());
    has_dropped
}

fn report(draft: &Draft, saved: io::Result<()>) {
    let path = draft.shown_path.display();
    match saved {
        Ok(()) => say(&format!("ctyck: fixed {} in {path}", counted(draft.fix_count, "finding"))),
        Err(error) => say(&format!("ctyck: cannot fix {path}: {error}")),
    }
}
