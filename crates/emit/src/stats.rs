//! `--stats`.

use ctyck_scope::Stats;

pub fn stats(stats: Stats) -> String {
    let rows = [
        ("permanent types", stats.permanent_types),
        ("temporary types", stats.temporary_types),
        ("released types", stats.released_types),
        ("kept types", stats.kept_types),
        ("demoted types", stats.demoted_types),
        ("permanent peak bytes", stats.permanent_bytes),
        ("temporary peak bytes", stats.temporary_peak_bytes),
        ("kept bytes", stats.kept_bytes),
    ];
    rows.iter().map(|(what, count)| format!("{what}: {count}\n")).collect()
}
