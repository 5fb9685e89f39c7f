//! The message for a header that is not found, or for a C library that is not installed.

use std::path::{Path, PathBuf};

use ctyck_diagnostics::error;
use ctyck_source::Loc;
use ctyck_target::Os;

use crate::Preprocessor;
use crate::headers::Query;
use crate::search::FolderKind;

/// The headers that come with a C library and not with a compiler, as the starts of their paths.
const OF_LIBRARY: &[&str] = &[
    "arpa",
    "assert.h",
    "complex.h",
    "ctype.h",
    "dirent.h",
    "dlfcn.h",
    "errno.h",
    "fcntl.h",
    "fenv.h",
    "inttypes.h",
    "locale.h",
    "math.h",
    "netdb.h",
    "netinet",
    "poll.h",
    "pthread.h",
    "setjmp.h",
    "signal.h",
    "stdio.h",
    "stdlib.h",
    "string.h",
    "strings.h",
    "sys",
    "termios.h",
    "tgmath.h",
    "threads.h",
    "time.h",
    "uchar.h",
    "unistd.h",
    "wchar.h",
    "wctype.h",
    "windows.h",
];

impl Preprocessor {
    #[cold]
    pub(crate) fn report_missing(&self, query: Query, loc: Loc) {
        let name = query.path();
        let target = &self.settings.target;
        // Findings with one message are shown as one, so the first does not name the header.
        let report = if OF_LIBRARY.iter().any(|start| name.starts_with(start)) && self.lacks_library() {
            let (target, remedy) = (target.name, way_to_install(target.os()));
            error!(self.diagnostics, MISSING_HEADER, loc, "no C library is found for {target}: {remedy}")
        } else {
            let name = name.display();
            error!(
                self.diagnostics,
                MISSING_HEADER, loc, "'{name}' file not found; if the build generates it, build first"
            )
        };
        if name.is_absolute() {
            return;
        }
        match &self.folders_searched(query)[..] {
            [] => report.note(loc, format_args!("there is no folder to look in")),
            folders => report.note(loc, format_args!("looked in {}", folders.join(", "))),
        };
    }

    fn lacks_library(&self) -> bool {
        let search = self.headers.search_path(&self.unit.search);
        let mut paths = search.folders.iter().map(|folder| search.directory.join(folder.join(Path::new("stdio.h"))));
        search.wants_library && !paths.any(|path| path.is_file())
    }

    fn folders_searched(&self, query: Query) -> Vec<String> {
        let directory = &self.headers.search_path(&self.unit.search).directory;
        let mut folders = Vec::new();
        for candidate in self.headers.candidates(&self.unit.search, query, "".as_ref()) {
            let path: PathBuf = directory.join(candidate.spelled).components().collect();
            let path = if path.as_os_str().is_empty() { ".".to_owned() } else { path.display().to_string() };
            if candidate.kind != FolderKind::Embedded && !folders.contains(&path) {
                folders.push(path);
            }
        }
        folders
    }
}

fn way_to_install(os: Os) -> &'static str {
    match os {
        Os::MacOs | Os::Ios => "run 'xcode-select --install', or name an SDK with -isysroot",
        Os::Mingw => "install MinGW-w64 or LLVM-MinGW with its 'bin' on the PATH, or name its folder with --sysroot",
        _ => "install its headers, or name their root with --sysroot",
    }
}
