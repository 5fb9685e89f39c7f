//! Finds an installed gcc and a C library for a target, from the names of folders alone.

use std::path::{Path, PathBuf};

use ctyck_target::{Arch, Os, Target};

use crate::SearchConfig;

pub(crate) struct Toolchain {
    /// Major, minor and patch level.
    pub version: [u32; 3],
    /// Holds `immintrin.h` and its kin.
    pub own_headers: Option<PathBuf>,
    prefix: PathBuf,
    /// As the installed gcc spells it.
    triple: String,
}

fn entries(folder: &Path) -> impl Iterator<Item = String> + use<> {
    std::fs::read_dir(folder).into_iter().flatten().filter_map(|entry| entry.ok()?.file_name().into_string().ok())
}

/// Debian names the folder `12` or `12-win32`, and others `12.2.0`.
fn parse_version(name: &str) -> Option<[u32; 3]> {
    let mut parts = name.split('-').next()?.split('.').map(|part| part.parse().ok());
    Some([parts.next()??, parts.next().flatten().unwrap_or(2), parts.next().flatten().unwrap_or(0)])
}

/// Whether one gcc serves both.
fn is_same_family(a: &Target, b: &Target) -> bool {
    let family = |arch| match arch {
        Arch::I386 => Arch::X86_64,
        Arch::Riscv32 => Arch::Riscv64,
        arch => arch,
    };
    a.os == b.os && family(a.arch) == family(b.arch)
}

impl Toolchain {
    pub fn find(target: &Target, search: &SearchConfig) -> Toolchain {
        let prefix = search.compiler_prefix.clone().unwrap_or_else(|| "/usr".into());
        let best_in = |parent: PathBuf| {
            let triples = entries(&parent).filter_map(|name| Some((Target::from_triple(&name)?, name)));
            let installs = triples.filter(|(other, _)| is_same_family(other, target)).flat_map(|(other, triple)| {
                let folder = parent.join(&triple);
                entries(&folder).filter_map(move |name| {
                    let version = parse_version(&name)?;
                    let rank = (Some(version[0]) == search.compiler_version, other.triple == target.triple, version);
                    Some((rank, folder.join(name).join("include"), triple.clone()))
                })
            });
            installs.filter(|(_, headers, _)| headers.is_dir()).max()
        };
        let parents = [&*prefix, "/usr".as_ref()].into_iter();
        let found = parents
            .flat_map(|top| ["lib/gcc", "lib/gcc-cross", "lib64/gcc"].map(|lib| (top, lib)))
            .find_map(|(top, lib)| Some((top.to_owned(), best_in(top.join(lib))?)));
        match found {
            Some((prefix, ((_, _, version), headers, triple))) => {
                Toolchain { version, own_headers: Some(headers), prefix, triple }
            }
            None => {
                let version = [search.compiler_version.unwrap_or(14), 2, 0];
                Toolchain { version, own_headers: None, prefix, triple: target.triple.to_owned() }
            }
        }
    }

    /// The folders of the C library's headers that exist.
    pub fn system_folders(&self, target: &Target, sysroot: Option<&Path>) -> Vec<PathBuf> {
        let multiarch = if target.arch == Arch::I386 { "i386-linux-gnu" } else { target.triple };
        let below = |root: &Path| {
            let include = root.join("usr/include");
            // The headers of x86-64 serve `-m32` too.
            let wider = (target.arch == Arch::I386).then(|| include.join(Target::X86_64_LINUX.triple));
            [Some(root.join("usr/local/include")), Some(include.join(multiarch)), wider, Some(include)]
                .into_iter()
                .flatten()
        };
        let existing = |folders: Vec<PathBuf>| folders.into_iter().filter(|folder| folder.is_dir()).collect::<Vec<_>>();
        let own = self.prefix.join(&self.triple);
        if let Some(root) = sysroot {
            return existing(below(root).chain([root.join("include"), root.join("mingw/include")]).collect());
        }
        let root = Path::new("/");
        if target.triple.ends_with("musl") {
            let musl = existing(vec![root.join("usr/include").join(target.triple), root.join("usr/lib/musl/include")]);
            if !musl.is_empty() {
                return musl;
            }
        }
        let is_native = target.os == Os::Linux && is_same_family(target, &Target::host());
        if is_native && self.prefix == Path::new("/usr") {
            return existing(below(root).collect());
        }
        let sysroots = [own.join("sysroot"), own.join("libc"), self.prefix.join("sysroot")];
        let mut folders = vec![own.join("include"), self.prefix.join("lib").join(&self.triple).join("include")];
        if let Some(sysroot) = sysroots.iter().find(|sysroot| sysroot.is_dir()) {
            folders.extend(below(sysroot));
        } else if target.os == Os::Linux {
            folders.extend(below(root).skip(usize::from(!is_native)));
        }
        let folders = existing(folders);
        match target.os {
            Os::BareMetal if folders.is_empty() && target.arch != Arch::Avr => {
                existing(vec![root.join("usr/include/newlib")])
            }
            _ => folders,
        }
    }
}
