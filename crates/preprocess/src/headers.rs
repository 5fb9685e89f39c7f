//! Finds headers, and remembers each look-up and each header from one unit to the next.

use std::ffi::OsString;
use std::io;
use std::ops::{Index, IndexMut};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ctyck_source::{HeaderRange, Name, SourceFile, SourceMap, Spelling};
use ctyck_target::Target;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::files::{Content, Outcome};
use crate::lexer::first_binary_byte;
use crate::search::{FolderKind, SearchPath, is_replaced};
use crate::toolchain::Toolchain;
use crate::{Files, SearchConfig};

/// The absolute paths on which a unit's result depends.
#[derive(Clone, Default, Debug)]
pub struct Dependencies {
    pub read: Vec<PathBuf>,
    pub missing: Vec<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) struct HeaderId(u32);

/// A folder that holds a file with `#include` lines.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub(crate) struct FolderId(u32);

pub(crate) struct Header {
    /// Opens from ctyck's working directory.
    pub path: Arc<Path>,
    /// As the compiler would spell it, in `__FILE__`.
    pub spelled: Arc<Path>,
    pub content: Content,
    pub folder: FolderId,
    pub is_system: bool,
    pub first_binary_byte: Option<usize>,
    /// While this macro is defined, the whole file is a false group.
    pub guard: Option<Name>,
    /// The locations of its first, second, … inclusion in a unit.
    ranges: SmallVec<[HeaderRange; 1]>,
    /// The last unit that entered it, and how often.
    entered: (u32, u32),
}

/// What an `#include` asks for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Query {
    /// With its quotes or angle brackets.
    pub name: Spelling,
    /// Where to look before the search path.
    pub beside: Option<FolderId>,
    pub first_folder: u32,
    pub from_system_header: bool,
}

impl Query {
    pub fn path(&self) -> PathBuf {
        let name = self.name.as_bytes();
        path_of_bytes(&name[1..name.len() - 1])
    }
}

pub(crate) fn path_of_bytes(bytes: &[u8]) -> PathBuf {
    #[cfg(unix)]
    return <std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(bytes).into();
    #[cfg(not(unix))]
    return String::from_utf8_lossy(bytes).into_owned().into();
}

#[derive(Clone)]
pub(crate) enum Answer {
    /// With the folder from which `#include_next` goes on.
    Found(HeaderId, Option<u32>),
    Absent,
    Unreadable(Arc<(PathBuf, Arc<io::Error>)>),
}

/// A place where a header may be.
pub(crate) struct Candidate {
    pub spelled: PathBuf,
    pub kind: FolderKind,
    next_folder: Option<u32>,
}

struct Lookup {
    answer: Answer,
    /// How many candidates were tried, the last of which may be the answer.
    tried: usize,
    /// The last unit that asked.
    unit: u32,
    /// Of [`Files`], when it was answered.
    generation: u64,
}

pub(crate) struct Headers {
    pub files: Arc<Files>,
    all: Vec<Header>,
    /// By path, spelled path, and whether it is a system header.
    by_path: FxHashMap<(OsString, usize, bool), HeaderId>,
    made_up: FxHashMap<Vec<u8>, HeaderId>,
    folders: Vec<PathBuf>,
    folder_ids: FxHashMap<OsString, FolderId>,
    searches: Vec<SearchPath>,
    search_ids: FxHashMap<(SearchConfig, &'static str), u32>,
    lookups: FxHashMap<(u32, Query), Lookup>,

    unit: u32,
    generation: u64,
    search: u32,
    asked: Vec<Query>,
    /// What `#embed` read or missed.
    pub resources: Dependencies,
    /// The files with `#pragma once`, by size.
    once: FxHashMap<usize, SmallVec<[Content; 1]>>,
}

impl Headers {
    pub fn new(files: Arc<Files>) -> Headers {
        Headers {
            files,
            all: Vec::new(),
            by_path: FxHashMap::default(),
            made_up: FxHashMap::default(),
            folders: Vec::new(),
            folder_ids: FxHashMap::default(),
            searches: Vec::new(),
            search_ids: FxHashMap::default(),
            lookups: FxHashMap::default(),
            unit: 0,
            generation: 0,
            search: 0,
            asked: Vec::new(),
            resources: Dependencies::default(),
            once: FxHashMap::default(),
        }
    }

    pub fn begin_unit(&mut self, config: &SearchConfig, target: &Target, toolchain: &Toolchain) {
        self.unit += 1;
        self.generation = self.files.generation();
        self.asked.clear();
        self.once.clear();
        self.resources = Dependencies::default();
        self.search = *self.search_ids.entry((config.clone(), target.triple)).or_insert_with(|| {
            self.searches.push(SearchPath::new(config, target, toolchain, &self.files));
            self.searches.len() as u32 - 1
        });
    }

    pub fn search(&self) -> &SearchPath {
        &self.searches[self.search as usize]
    }

    pub fn folder_of(&mut self, file: &Path) -> FolderId {
        let folder = file.parent().unwrap_or("".as_ref());
        *self.folder_ids.entry(folder.into()).or_insert_with(|| {
            self.folders.push(folder.to_owned());
            FolderId(self.folders.len() as u32 - 1)
        })
    }

    /// The folders that a query goes through, each joined to `name`.
    pub fn candidates<'a>(&'a self, query: Query, name: &'a Path) -> impl Iterator<Item = Candidate> {
        let only =
            name.is_absolute().then(|| Candidate { spelled: name.into(), kind: FolderKind::User, next_folder: None });
        let beside = query.beside.map(|FolderId(index)| Candidate {
            spelled: self.folders[index as usize].join(name),
            kind: FolderKind::User,
            next_folder: Some(0),
        });
        let listed = self.search().folders.iter().zip(1..).skip(query.first_folder as usize);
        let listed = listed.map(move |(folder, next)| Candidate {
            spelled: folder.path.join(name),
            kind: folder.kind,
            next_folder: Some(next),
        });
        let count = if only.is_some() { 1 } else { usize::MAX };
        only.into_iter().chain(beside).chain(listed).take(count)
    }

    pub fn find(&mut self, query: Query) -> Answer {
        let key = (self.search, query);
        if let Some(lookup) = self.lookups.get_mut(&key).filter(|lookup| lookup.generation == self.generation) {
            if std::mem::replace(&mut lookup.unit, self.unit) != self.unit {
                self.asked.push(query);
            }
            return lookup.answer.clone();
        }
        let (answer, tried) = self.look_up(query);
        self.asked.push(query);
        self.lookups
            .insert(key, Lookup { answer: answer.clone(), tried, unit: self.unit, generation: self.generation });
        answer
    }

    fn look_up(&mut self, query: Query) -> (Answer, usize) {
        let name = query.path();
        let embedded = self.search().embedded_header(&name);
        let mut tried = 0;
        let found = self.candidates(query, &name).find_map(|candidate| {
            tried += 1;
            let (path, outcome) = match (candidate.kind, embedded) {
                (FolderKind::Embedded, Some(_)) => (candidate.spelled.clone(), None),
                (FolderKind::Embedded, None) => return None,
                (FolderKind::Compiler, _) if is_replaced(&name) => return None,
                _ => {
                    let path = self.search().directory.join(&candidate.spelled);
                    let outcome = Some(self.files.header(&path)).filter(|it| !matches!(it, Outcome::Absent))?;
                    (path, Some(outcome))
                }
            };
            Some((candidate, path, outcome))
        });
        let Some((candidate, path, outcome)) = found else { return (Answer::Absent, tried) };
        let is_system = query.from_system_header || candidate.kind != FolderKind::User;
        let key = (path.clone().into_os_string(), candidate.spelled.as_os_str().len(), is_system);
        let known = self.by_path.get(&key).copied();
        let content = match (outcome, known) {
            (Some(Outcome::Found(content)), _) => content,
            (Some(Outcome::Unreadable(error)), _) => return (Answer::Unreadable(Arc::new((path, error))), tried),
            (_, Some(id)) => self[id].content.clone(),
            (_, None) => {
                Content { file: Arc::new(SourceFile::new(embedded.unwrap_or_default().into())), modified: None }
            }
        };
        let id = match known.filter(|&id| is_same_text(&self[id].content.file, &content.file)) {
            Some(id) => {
                self[id].content.modified = content.modified;
                id
            }
            None => {
                let id = self.add(path.into(), candidate.spelled.into(), content, is_system);
                self.by_path.insert(key, id);
                id
            }
        };
        (Answer::Found(id, candidate.next_folder), tried)
    }

    /// A file of predefined macros, or one that stands for an option. Equal texts are one file.
    pub fn made_up(&mut self, name: &str, text: &[u8], is_system: bool) -> HeaderId {
        if let Some(&id) = self.made_up.get(text) {
            return id;
        }
        let path = Arc::<Path>::from(Path::new(name));
        let content = Content { file: Arc::new(SourceFile::new(text.to_vec())), modified: None };
        let id = self.add(path.clone(), path, content, is_system);
        self.made_up.insert(text.to_vec(), id);
        id
    }

    fn add(&mut self, path: Arc<Path>, spelled: Arc<Path>, content: Content, is_system: bool) -> HeaderId {
        let (folder, first_binary_byte) = (self.folder_of(&spelled), first_binary_byte(content.file.text()));
        let (guard, ranges, entered) = (None, SmallVec::new(), (0, 0));
        self.all.push(Header { path, spelled, content, folder, is_system, first_binary_byte, guard, ranges, entered });
        HeaderId(self.all.len() as u32 - 1)
    }

    /// The locations for the next inclusion of a header, unless they have run out.
    pub fn next_range(&mut self, id: HeaderId, sources: &SourceMap) -> Option<HeaderRange> {
        let times = self.times_entered(id);
        let header = &mut self.all[id.0 as usize];
        header.entered = (self.unit, times + 1);
        if header.ranges.len() == times as usize {
            header.ranges.push(sources.add_header(
                header.content.file.clone(),
                header.path.clone(),
                header.is_system,
            )?);
        }
        Some(header.ranges[times as usize])
    }

    pub fn times_entered(&self, id: HeaderId) -> u32 {
        if self[id].entered.0 == self.unit { self[id].entered.1 } else { 0 }
    }

    pub fn mark_once(&mut self, content: Content) {
        self.once.entry(content.file.text().len()).or_default().push(content);
    }

    /// Like gcc, this knows a file under another path by its time and its text.
    pub fn is_once(&self, content: &Content) -> bool {
        let is_same = |other: &Content| {
            let is_same_time = other.modified.zip(content.modified).is_none_or(|(a, b)| a == b);
            is_same_time && is_same_text(&other.file, &content.file)
        };
        !self.once.is_empty()
            && self.once.get(&content.file.text().len()).is_some_and(|files| files.iter().any(is_same))
    }

    pub fn dependencies(&self) -> Dependencies {
        let mut all = self.resources.clone();
        for &query in &self.asked {
            let (lookup, name) = (&self.lookups[&(self.search, query)], query.path());
            for (candidate, number) in self.candidates(query, &name).take(lookup.tried).zip(1..) {
                let is_answer = number == lookup.tried && !matches!(lookup.answer, Answer::Absent);
                if candidate.kind != FolderKind::Embedded {
                    let path = self.files.absolute(&self.search().directory.join(candidate.spelled));
                    if is_answer { &mut all.read } else { &mut all.missing }.push(path);
                }
            }
        }
        for paths in [&mut all.read, &mut all.missing] {
            paths.sort_unstable_by(|a, b| a.as_os_str().cmp(b.as_os_str()));
            paths.dedup_by(|a, b| a.as_os_str() == b.as_os_str());
        }
        all
    }
}

fn is_same_text(a: &Arc<SourceFile>, b: &Arc<SourceFile>) -> bool {
    Arc::ptr_eq(a, b) || a.text() == b.text()
}

impl Index<HeaderId> for Headers {
    type Output = Header;

    fn index(&self, id: HeaderId) -> &Header {
        &self.all[id.0 as usize]
    }
}

impl IndexMut<HeaderId> for Headers {
    fn index_mut(&mut self, id: HeaderId) -> &mut Header {
        &mut self.all[id.0 as usize]
    }
}
