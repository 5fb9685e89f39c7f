//! Prints what the given ctyck says of a small project, as the SVG picture in the README. `just docs` runs it.

use std::error::Error;
use std::path::PathBuf;
use std::process::Command;

const MAIN: &str = r#"#include <stdio.h>

struct grid { int width, height; };
extern char *title;

int cells(struct grid *g) {
    return g->width * g->hieght;
}

void show(int n, size_t total) {
    int row[n + 1];
    int (*view)[n] = &row;
    printf("%s: %d at %p\n", title, total, (void *)view);
}
"#;

fn main() -> Result<(), Box<dyn Error>> {
    let ctyck = PathBuf::from(std::env::args_os().nth(1).ok_or("give the path of ctyck")?).canonicalize()?;
    let folder = tempfile::tempdir()?;
    std::fs::write(folder.path().join("main.c"), MAIN)?;
    std::fs::write(folder.path().join("title.c"), "char title[] = \"Grid\";\n")?;
    let run = Command::new(ctyck).args(["-fdiagnostics-color", "-Wall", "."]).current_dir(&folder).output()?;
    let screen = format!("$ ctyck -Wall .\n{}", String::from_utf8(run.stderr)?);
    print!("{}", anstyle_svg::Term::new().render_svg(screen.trim_end()));
    Ok(())
}
