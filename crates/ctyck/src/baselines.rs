//! `--baseline` and `--write-baseline`, on a run's findings.

use std::io::{self, Write};
use std::path::Path;

use ctyck_diagnostics::Finding;
use ctyck_host::paths;
use ctyck_project::{Baseline, Error, Plan};

use crate::failure::say;
use crate::report::counted;

/// Gives the findings that the plan's baselines do not record, and adds a notice of the records that are gone.
pub fn keep_new(mut findings: Vec<Finding>, plan: &Plan, notices: &mut Vec<String>) -> Vec<Finding> {
    for baseline in &plan.baselines {
        let comparison = baseline.compare(findings);
        let gone = baseline.count_gone(&comparison, plan);
        if gone > 0 {
            let path = baseline.path().display();
            notices.push(format!("{} gone: --write-baseline {path} brings the baseline up to date", subject(gone)));
        }
        findings = comparison.new;
    }
    findings
}

fn subject(count: usize) -> String {
    if count == 1 { "1 recorded warning is".to_owned() } else { format!("{count} recorded warnings are") }
}

/// Gives the findings that cannot be recorded.
pub fn record(mut findings: Vec<Finding>, plan: &Plan, path: &Path) -> Result<Vec<Finding>, Error> {
    let (text, count) = Baseline::text_for(path, &findings, plan)?;
    replace_file(&paths::canonical(path), &text).map_err(|error| Error::Open(path.to_owned(), error))?;
    say(&format!("ctyck: recorded {} in {}", counted(count, "warning"), path.display()));
    findings.retain(|finding| !finding.can_be_silenced());
    Ok(findings)
}

/// Through a rename, so that a failure leaves the old file whole.
fn replace_file(path: &Path, text: &str) -> io::Result<()> {
    // A temporary file is otherwise made private.
    let create = |path: &Path| std::fs::File::create_new(path);
    let mut temporary = tempfile::Builder::new().make_in(path.parent().unwrap_or(path), create)?;
    temporary.write_all(text.as_bytes())?;
    if let Ok(metadata) = path.metadata() {
        temporary.as_file().set_permissions(metadata.permissions())?;
    }
    temporary.as_file().sync_all()?;
    temporary.persist(path)?;
    Ok(())
}
