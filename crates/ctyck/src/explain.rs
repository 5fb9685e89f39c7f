//! `--explain`, and the page of the manual that lists every rule.

use std::fmt::Write;

use ctyck_diagnostics::render::visible;
use ctyck_diagnostics::{Enabled, Rule, catalog};

use crate::failure::Failure;

/// Takes a name as any output shows it: `vla`, `-Wvla`, `[-Werror=vla]`. `all` gives the whole page.
pub fn rule(written: &str) -> Result<String, Failure> {
    let mut name = written.trim_matches(['[', ']']);
    for prefix in ["-W", "W", "no-", "error="] {
        name = name.strip_prefix(prefix).unwrap_or(name);
    }
    let name = name.split('=').next().unwrap_or(name);
    if name == "all" {
        return Ok(page());
    }
    let Some(rule) = catalog::find(name) else {
        let likeness = |rule: &&Rule| (strsim::jaro_winkler(name, rule.name) * 1000.0) as u32;
        let hint = match catalog::all().max_by_key(likeness).filter(|rule| likeness(rule) > 850) {
            Some(nearest) => format!("did you mean '{}'?", nearest.name),
            None => "'--explain all' lists them".to_owned(),
        };
        return Err(Failure::usage(format!("no diagnostic is named '{name}'; {hint}")));
    };
    let example = code_lines(rule.example, "    ");
    let fixed = code_lines(rule.fixed, "    ");
    let explanation = wrapped(rule.explanation, 80);
    Ok(format!("{}: {}\n\n{explanation}\n\nExample:\n\n{example}\nFixed:\n\n{fixed}", rule.name, when(rule)))
}

fn page() -> String {
    let mut page = String::from(
        "# Diagnostics\n\nEvery error and warning that ctyck has. `ctyck --explain NAME` prints one entry, and \
         `ctyck --explain all` prints this\npage. [usage.md](usage.md#warnings) has the flags that control them.\n",
    );
    for (topic, rules) in catalog::TOPICS {
        _ = writeln!(page, "\n## {}{}", topic[..1].to_uppercase(), &topic[1..]);
        for rule in *rules {
            let example = code_lines(rule.example, "");
            let fixed = code_lines(rule.fixed, "");
            _ = writeln!(page, "\n### {}\n*{}.*\n{}", rule.name, when(rule), wrapped(rule.explanation, 120));
            _ = writeln!(page, "```c\n{example}```\nFixed:\n```c\n{fixed}```");
        }
    }
    page
}

fn when(rule: &Rule) -> String {
    match rule.enabled {
        Enabled::Always => "always on".to_owned(),
        Enabled::ByDefault => format!("on unless -Wno-{} is given", rule.name),
        Enabled::By([]) if rule.needs_analyzer() => format!("on with -fanalyzer and -W{}", rule.name),
        Enabled::By(_) if rule.needs_analyzer() => format!("on with -fanalyzer, unless -Wno-{} is given", rule.name),
        Enabled::By(groups) => {
            let options = [&rule.name].into_iter().chain(groups).map(|&name| match name.split_once('&') {
                Some((first, second)) => format!("-W{first} with -W{second}"),
                None => format!("-W{name}"),
            });
            format!("on with {}", Vec::from_iter(options).join(", or "))
        }
    }
}

fn code_lines(code: &str, indent: &str) -> String {
    code.lines().map(|line| format!("{indent}{}\n", visible(line))).collect()
}

fn wrapped(text: &str, width: usize) -> String {
    let mut lines = Vec::<String>::new();
    for word in text.split_whitespace() {
        match lines.last_mut().filter(|line| line.chars().count() + word.chars().count() < width) {
            Some(line) => *line += &format!(" {word}"),
            None => lines.push(word.to_owned()),
        }
    }
    lines.join("\n")
}
