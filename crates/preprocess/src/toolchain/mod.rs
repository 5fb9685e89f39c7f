//! Finds an installed compiler and a C library for a target, from the names of folders alone.

mod apple;
mod mingw;

use std::path::{Path, PathBuf};

use ctyck_host::installed::compiler_prefixes;
use ctyck_target::{Arch, Family, Library, Os, Target, Triple};

use crate::{SearchConfig, Specs};

pub(crate) struct Toolchain {
    /// Major, minor and patch level.
    pub version: [u32; 3],
    /// Holds `immintrin.h` and the like.
    pub own_headers: Option<PathBuf>,
    /// Whose those are. Where clang is not installed, gcc's stand in.
    pub own_headers_are_clangs: bool,
    /// The sysroot of an Apple target, if the flags name none.
    pub sdk: Option<PathBuf>,
    /// `None` on a Windows that has no compiler.
    prefix: Option<PathBuf>,
    /// As the installed gcc spells it.
    triple: String,
}

/// One version of a compiler.
struct Installation {
    version: [u32; 3],
    headers: PathBuf,
    prefix: PathBuf,
    triple: String,
}

/// What `cc` is for that target on this machine.
pub fn default_family(triple: Triple) -> Family {
    if triple.os == Os::Mingw && mingw::has_only_clang() { Family::Clang } else { Family::usual_for(triple) }
}

fn entries(folder: &Path) -> impl Iterator<Item = String> + use<> {
    std::fs::read_dir(folder).into_iter().flatten().filter_map(|entry| entry.ok()?.file_name().into_string().ok())
}

/// Debian names the folder `12` or `12-win32`, and others `12.2.0`.
fn parse_version(name: &str, family: Family) -> Option<[u32; 3]> {
    let [_, usual_minor, _] = family.default_version();
    let mut parts = name.split('-').next()?.split('.').map(|part| part.parse().ok());
    Some([parts.next()??, parts.next().flatten().unwrap_or(usual_minor), parts.next().flatten().unwrap_or(0)])
}

/// Whether one gcc serves both.
fn is_same_family(a: Triple, b: Triple) -> bool {
    a.os == b.os && a.arch.widest() == b.arch.widest()
}

fn prefixes(target: &Target, search: &SearchConfig) -> Vec<PathBuf> {
    let has_apple_tools = target.os().is_apple() || cfg!(target_os = "macos");
    let apple = if has_apple_tools { apple::compiler_prefix() } else { None };
    search.compiler_prefix.iter().chain(&apple).chain(compiler_prefixes()).cloned().collect()
}

/// The wanted version if it is there, and else the newest.
fn find_gcc(target: &Target, search: &SearchConfig, prefixes: &[PathBuf]) -> Option<Installation> {
    let best_in = |prefix: &Path, parent: PathBuf| {
        let mut found = Vec::new();
        for triple in entries(&parent) {
            let other = Triple::parse(&triple);
            let is_exact = triple == target.name || other.is_some_and(|other| other.to_string() == target.name);
            if !is_exact && !other.is_some_and(|other| is_same_family(other, target.triple)) {
                continue;
            }
            for name in entries(&parent.join(&triple)) {
                let headers = parent.join(&triple).join(&name).join("include");
                if let Some(version) = parse_version(&name, Family::Gcc).filter(|_| headers.is_dir()) {
                    let rank = (Some(version[0]) == search.compiler_version, is_exact, version, headers.clone());
                    found
                        .push((rank, Installation { version, headers, prefix: prefix.into(), triple: triple.clone() }));
                }
            }
        }
        found.into_iter().max_by(|a, b| a.0.cmp(&b.0)).map(|(_, installation)| installation)
    };
    // The last is Homebrew's.
    let libraries = ["lib/gcc", "lib/gcc-cross", "lib64/gcc", "lib/gcc/current/gcc"];
    prefixes.iter().find_map(|prefix| libraries.iter().find_map(|library| best_in(prefix, prefix.join(library))))
}

/// One clang serves every target.
fn find_clang(target: &Target, search: &SearchConfig, prefixes: &[PathBuf]) -> Option<Installation> {
    let best_in = |prefix: &Path, parent: PathBuf| {
        let versions = entries(&parent).filter_map(|name| Some((parse_version(&name, Family::Clang)?, name)));
        let installed = versions.map(|(version, name)| (version, parent.join(name).join("include")));
        let usable = installed.filter(|(_, headers)| headers.is_dir());
        let (version, headers) =
            usable.max_by_key(|&(version, _)| (Some(version[0]) == search.compiler_version, version))?;
        Some(Installation { version, headers, prefix: prefix.into(), triple: target.name.to_owned() })
    };
    let libraries = ["lib/clang", "lib64/clang"];
    prefixes.iter().find_map(|prefix| libraries.iter().find_map(|library| best_in(prefix, prefix.join(library))))
}

impl Toolchain {
    pub fn find(target: &Target, search: &SearchConfig) -> Toolchain {
        let prefixes = prefixes(target, search);
        let gcc = find_gcc(target, search, &prefixes);
        let clang = if target.is_clang() { find_clang(target, search, &prefixes) } else { None };
        let installed = match target.compiler {
            Family::Gcc => gcc.as_ref().map(|gcc| gcc.version),
            Family::Clang => clang.as_ref().map(|clang| clang.version),
        };
        let default = target.compiler.default_version();
        let version = match (search.compiler_version, installed) {
            (Some(named), Some(installed)) if named == installed[0] => installed,
            (Some(named), _) => [named, default[1], 0],
            (None, installed) => installed.unwrap_or(default),
        };
        let own_prefix = search.compiler_prefix.clone().or_else(|| Some(clang.as_ref()?.prefix.clone()));
        let (gcc_headers, prefix, triple) = match gcc {
            Some(gcc) if target.is_clang() => (Some(gcc.headers), own_prefix.or(Some(gcc.prefix)), gcc.triple),
            Some(gcc) => (Some(gcc.headers), Some(gcc.prefix), gcc.triple),
            None => (None, own_prefix.or_else(|| compiler_prefixes().first().cloned()), target.name.to_owned()),
        };
        let own_headers_are_clangs = clang.is_some();
        let own_headers = clang.map(|clang| clang.headers).or(gcc_headers);
        Toolchain { version, own_headers, own_headers_are_clangs, sdk: apple::sdk(target.os()), prefix, triple }
    }

    /// The folders of the C library's headers that exist.
    pub fn system_folders(&self, target: &Target, sysroot: Option<&Path>, specs: Option<Specs>) -> Vec<PathBuf> {
        let library = self.library_folders(target, sysroot);
        let Some(prefix) = &self.prefix else { return library };
        let variants = match specs {
            None => return library,
            // Only its `newlib.h` differs from the whole library's.
            Some(Specs::Nano) => library.iter().flat_map(|it| [it.join("newlib-nano"), it.join("nano")]).collect(),
            Some(Specs::Picolibc) => {
                let tops = [prefix.join("lib/picolibc"), prefix.join("picolibc")];
                let own = prefix.join(&self.triple).join("picolibc/include");
                tops.iter().map(|top| top.join(&self.triple).join("include")).chain([own]).collect()
            }
        };
        [existing(variants), library].concat()
    }

    fn library_folders(&self, target: &Target, sysroot: Option<&Path>) -> Vec<PathBuf> {
        let triple = target.triple;
        if let Some(root) = sysroot {
            let flat = [root.join("include").join(target.name), root.join("include"), root.join("mingw/include")];
            // `xcrun` adds the folder in which libraries are installed by hand.
            let is_of_xcrun = cfg!(target_os = "macos") && self.sdk.as_deref() == Some(root);
            let local = Vec::from_iter(is_of_xcrun.then(|| "/usr/local/include".into()));
            return existing([local, below(root, target), flat.into()].concat());
        }
        let Some(prefix) = &self.prefix else { return Vec::new() };
        if triple.os == Os::Mingw {
            // LLVM's own installer brings no C library, so another installation's may have to serve.
            let mut prefixes = [prefix].into_iter().chain(compiler_prefixes());
            if let Some(folders) = prefixes.find_map(|prefix| mingw::library_folders(prefix, &self.triple)) {
                return folders;
            }
        }
        let root = Path::new("/");
        if triple.library == Library::Musl {
            let musl = existing(vec![root.join("usr/include").join(target.name), root.join("usr/lib/musl/include")]);
            if !musl.is_empty() {
                return musl;
            }
        }
        let host = Target::host().triple;
        let is_hosted = cfg!(unix) && triple.os == host.os && triple.library != Library::Android;
        let is_native = is_hosted && is_same_family(triple, host);
        let has_host_headers = is_native && (target.is_clang() || prefix == Path::new("/usr"));
        if has_host_headers || triple.arch == Arch::Bpf {
            return existing(below(root, target));
        }

        let own = prefix.join(&self.triple);
        let mut folders = vec![own.join("include"), prefix.join("lib").join(&self.triple).join("include")];
        let sysroots = [own.join("sysroot"), own.join("libc"), prefix.join("sysroot")];
        if let Some(sysroot) = sysroots.iter().find(|sysroot| sysroot.is_dir()) {
            folders.extend(below(sysroot, target));
        } else if is_hosted {
            folders.extend(below(root, target).into_iter().skip(usize::from(!is_native)));
        } else if triple.os == Os::Wasi {
            let sdk = prefix.join("share/wasi-sysroot/include");
            folders.extend([sdk.join(target.name), sdk, prefix.join("include").join(target.name)]);
        }
        let folders = existing(folders);
        let may_use_newlib = triple.os == Os::BareMetal && !matches!(triple.arch, Arch::Avr | Arch::Wasm32);
        if folders.is_empty() && may_use_newlib { existing(vec![root.join("usr/include/newlib")]) } else { folders }
    }
}

/// The folders of a Unix system at `root`, the local one first.
fn below(root: &Path, target: &Target) -> Vec<PathBuf> {
    let include = root.join("usr/include");
    let mut folders = vec![root.join("usr/local/include"), include.join(target.name.replace("i686", "i386"))];
    if target.arch().is_x86() && target.pointer.size == 4 {
        // The headers of x86-64 serve `-m32` and `-mx32` too.
        let wider = target.triple.with_flag("-m64").unwrap_or(target.triple);
        folders.extend([include.join(target.name), include.join(wider.to_string())]);
    }
    folders.push(include);
    folders
}

fn existing(folders: Vec<PathBuf>) -> Vec<PathBuf> {
    folders.into_iter().filter(|folder| folder.is_dir()).collect()
}
