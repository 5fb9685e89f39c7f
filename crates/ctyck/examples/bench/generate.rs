//! A project of any size, whose files share the C library's headers and one of their own.

use std::fs;
use std::path::{Path, PathBuf};

use crate::Result;
use crate::project::Entry;

const HEADER: &str = "#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#define MAX(a, b) ((a) > (b) ? (a) : (b))
typedef struct node { struct node *next; size_t length; unsigned flags : 3; char name[24]; } node;
int visit(const node *list, int depth);
";

const FUNCTION: &str = r#"
/* Finds the longest name, and tells of those that are marked. */
int NAME(const node *list, const char *wanted) {
    size_t longest = 0;
    int seen[4] = { 0 };
    for (const node *at = list; at != NULL; at = at->next) {
        longest = MAX(longest, at->length);
        switch (at->flags & 3) {
        case 0: continue;
        case 1: seen[1] += visit(at, seen[0]++); break;
        default: if (strcmp(at->name, wanted) == 0) printf("%s: %zu\n", at->name, longest);
        }
    }
    return seen[1] + (int)longest;
}
"#;

/// Gives the path of its database.
pub fn project(folder: &Path, files: usize, functions: usize) -> Result<PathBuf> {
    fs::create_dir_all(folder)?;
    fs::write(folder.join("node.h"), HEADER)?;
    let mut entries = Vec::new();
    for file in 0..files {
        let name = format!("f{file}.c");
        let bodies = (0..functions).map(|function| FUNCTION.replace("NAME", &format!("scan_{file}_{function}")));
        fs::write(folder.join(&name), format!("#include \"node.h\"\n{}", bodies.collect::<String>()))?;
        let arguments = ["cc", "-Wall", &name].map(String::from).to_vec();
        entries.push(Entry { directory: folder.to_owned(), file: name.into(), arguments, command: String::new() });
    }
    let database = folder.join("compile_commands.json");
    fs::write(&database, serde_json::to_vec(&entries)?)?;
    Ok(database)
}
