//! Finds headers, and remembers each look-up and each header from one unit to the next.
//!
//! One file has many paths. A [`Header`] is one path to it, and all of them lead to one *text*. The text has the ranges
//! of locations, and so the recordings.

use std::cell::OnceCell;
use std::ffi::OsString;
use std::io;
use std::ops::Index;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use ctyck_source::{HeaderRange, SourceFile, SourceMap, Spelling};
use ctyck_target::Target;
use encoding_rs::Encoding;
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use crate::files::{CachedFile, Content};
use crate::folder_cache::{FolderCache, RealFolder};
use crate::lexer::first_binary_byte;
use crate::search::{FolderKind, SearchPath};
use crate::toolchain::Toolchain;
use crate::{Files, SearchConfig};

/// The absolute paths on which a unit's result depends. They come in no particular order, and may repeat.
#[derive(Clone, Default, Debug)]
pub struct Dependencies {
    pub read: Vec<PathBuf>,
    pub missing: Vec<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub(crate) struct HeaderId(u32);

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub(crate) struct TextId(u32);

impl From<HeaderId> for u32 {
    fn from(id: HeaderId) -> u32 {
        id.0
    }
}

impl From<TextId> for u32 {
    fn from(id: TextId) -> u32 {
        id.0
    }
}

/// A folder that holds a file with `#include` lines.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, Default)]
pub(crate) struct FolderId(u32);

pub(crate) struct Header {
    /// Opens from ctyck's working directory.
    pub path: Arc<Path>,
    /// As the compiler would spell it, in `__FILE__`.
    pub spelled: Rc<OsString>,
    pub content: Content,
    pub text: TextId,
    pub folder: FolderId,
    pub is_system: bool,
    pub first_binary_byte: Option<usize>,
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
    ctyck_host::os_string::from_bytes(bytes.to_vec()).into()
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
}

/// Where a look-up tries a header's name.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Root {
    /// The name is absolute.
    None,
    Beside(FolderId),
    /// By its index in the search path.
    Listed(u32),
}

impl Root {
    /// The folder from which `#include_next` goes on.
    fn next_folder(self) -> Option<u32> {
        match self {
            Root::None => None,
            Root::Beside(_) => Some(0),
            Root::Listed(index) => Some(index + 1),
        }
    }
}

struct Lookup {
    answer: Answer,
    /// How many candidates were tried, the last of which may be the answer.
    tried: usize,
    /// Of [`Files`], when it was answered.
    generation: u64,
    /// The paths of those candidates, once a unit has asked. Most units ask what the last one did.
    dependencies: OnceCell<Box<Dependencies>>,
}

/// Where one unit looks for files, and what it has looked for.
#[derive(Default)]
pub(crate) struct UnitSearch {
    /// The index of its [`SearchPath`].
    pub path: u32,
    /// The first of that path's folders that serves `#include <…>`.
    pub first_angled: u32,
    /// Of [`Files`], at its start.
    pub generation: u64,
    pub asked: Vec<Query>,
    /// What `#embed` read or missed.
    pub resources: Dependencies,
}

#[derive(PartialEq, Eq, Hash)]
struct HeaderKey {
    path: OsString,
    /// The spelled path is an end of the path.
    spelled_len: usize,
    is_system: bool,
}

#[derive(Default)]
pub(crate) struct Headers {
    pub files: Arc<Files>,
    /// `-finput-charset`, unless it is UTF-8.
    charset: Option<&'static Encoding>,
    all: Vec<Header>,
    by_path: FxHashMap<HeaderKey, HeaderId>,
    synthetic: FxHashMap<(&'static str, Vec<u8>), HeaderId>,
    /// For each text, the locations of its first, second, … inclusion in a unit.
    ranges: Vec<SmallVec<[HeaderRange; 1]>>,
    /// By the address of the file, which a header keeps alive, and whether it is a system header.
    text_ids: FxHashMap<(usize, bool), TextId>,
    folders: Vec<PathBuf>,
    folder_ids: FxHashMap<OsString, FolderId>,
    searches: Vec<SearchPath>,
    search_ids: FxHashMap<SearchConfig, u32>,
    lookups: FxHashMap<(u32, Query), Lookup>,
    /// The generation of [`Files`] for which the next two hold.
    generation: u64,
    real_folders: FxHashMap<(u32, Root), Option<RealFolder>>,
    folder_cache: FolderCache,
}

impl Headers {
    pub fn new(files: Arc<Files>, charset: Option<&'static Encoding>) -> Headers {
        Headers { files, charset, ..Headers::default() }
    }

    /// The cache of files holds their own bytes, since units may differ in their input charset.
    pub fn in_utf8(&self, file: Arc<SourceFile>) -> Arc<SourceFile> {
        match self.charset.filter(|_| !file.text().is_ascii()) {
            Some(charset) => Files::decode(charset.decode_without_bom_handling(file.text()).0.into_owned().into()),
            None => file,
        }
    }

    pub fn begin_search(&mut self, config: &SearchConfig, target: &Target, toolchain: &Toolchain) -> UnitSearch {
        let path = *self.search_ids.entry(config.clone()).or_insert_with(|| {
            self.searches.push(SearchPath::new(config, target, toolchain, &self.files));
            self.searches.len() as u32 - 1
        });
        let first_angled = self.searches[path as usize].first_angled as u32;
        let generation = self.files.generation();
        if generation != self.generation {
            self.generation = generation;
            self.real_folders.clear();
            self.folder_cache = FolderCache::default();
        }
        UnitSearch { path, first_angled, generation, ..UnitSearch::default() }
    }

    pub fn search_path(&self, search: &UnitSearch) -> &SearchPath {
        &self.searches[search.path as usize]
    }

    pub fn folder_of(&mut self, file: &Path) -> FolderId {
        let folder = file.parent().unwrap_or("".as_ref());
        *self.folder_ids.entry(folder.into()).or_insert_with(|| {
            self.folders.push(folder.to_owned());
            FolderId(self.folders.len() as u32 - 1)
        })
    }

    /// The folders that a query goes through, each joined to `name`.
    pub fn candidates<'a>(
        &'a self,
        search: &UnitSearch,
        query: Query,
        name: &'a Path,
    ) -> impl Iterator<Item = Candidate> + use<'a> {
        let path = self.search_path(search);
        roots(path, query, name).map(move |root| self.candidate(path, root, name))
    }

    fn candidate(&self, path: &SearchPath, root: Root, name: &Path) -> Candidate {
        let spelled = match root {
            Root::None => name.into(),
            Root::Beside(FolderId(index)) => self.folders[index as usize].join(name),
            Root::Listed(index) => path.folders[index as usize].join(name),
        };
        Candidate { spelled, kind: kind_of(path, root) }
    }

    pub fn find(&mut self, search: &mut UnitSearch, query: Query) -> Answer {
        search.asked.push(query);
        let key = (search.path, query);
        if let Some(lookup) = self.lookups.get(&key).filter(|lookup| lookup.generation == search.generation) {
            return lookup.answer.clone();
        }
        let (answer, tried) = self.look_up(search, query);
        self.lookups.insert(
            key,
            Lookup { answer: answer.clone(), tried, generation: search.generation, dependencies: OnceCell::new() },
        );
        answer
    }

    /// Also gives how many candidates it tried.
    fn look_up(&mut self, search: &UnitSearch, query: Query) -> (Answer, usize) {
        let name = query.path();
        let mut tried = 0;
        let found = roots(self.search_path(search), query, &name).find_map(|root| {
            tried += 1;
            Some((root, self.try_root(search, root, query, &name).transpose()?))
        });
        let Some((root, file)) = found else { return (Answer::Absent, tried) };
        let search_path = self.search_path(search);
        let Candidate { spelled, kind } = self.candidate(search_path, root, &name);
        let path = if kind == FolderKind::Embedded { spelled.clone() } else { search_path.directory.join(&spelled) };
        let content = match file {
            Ok(content) => Content { file: self.in_utf8(content.file), ..content },
            Err(error) => return (Answer::Unreadable(Arc::new((path, error))), tried),
        };
        let is_system = query.from_system_header || kind != FolderKind::User;
        let id = self.header_at(path, &spelled, content, is_system);
        let beside = (search.path, Root::Beside(self[id].folder));
        if !self.real_folders.contains_key(&beside)
            && let Some(folder) = self.real_folder(search, root)
        {
            self.real_folders.insert(beside, self.folder_cache.folder_of(folder, &name));
        }
        (Answer::Found(id, root.next_folder()), tried)
    }

    fn try_root(&mut self, search: &UnitSearch, root: Root, query: Query, name: &Path) -> CachedFile {
        let search_path = self.search_path(search);
        match kind_of(search_path, root) {
            FolderKind::Embedded => {
                return Ok(search_path.embedded.text(name).map(|text| Content::of_text(text.as_bytes())));
            }
            FolderKind::Compiler if search_path.embedded.replace(name) => return Ok(None),
            _ => {}
        }
        let folder = self.real_folder(search, root);
        if let Some(known) = folder.and_then(|folder| self.folder_cache.known(folder, query.name, &self.files)) {
            return Ok(known);
        }
        let search_path = self.search_path(search);
        let file = self.files.header(&search_path.directory.join(self.candidate(search_path, root, name).spelled))?;
        if let Some(folder) = folder {
            self.folder_cache.remember(folder, query.name, file.clone());
        }
        Ok(file)
    }

    /// `None` unless a header's path is that of a known folder and then its name.
    fn real_folder(&mut self, search: &UnitSearch, root: Root) -> Option<RealFolder> {
        *self.real_folders.entry((search.path, root)).or_insert_with(|| {
            let search_path = &self.searches[search.path as usize];
            let spelled = match root {
                Root::None => return None,
                Root::Beside(FolderId(index)) => &self.folders[index as usize],
                Root::Listed(index) => search_path.folders[index as usize].plain_path()?,
            };
            self.folder_cache.folder(self.files.absolute(&search_path.directory.join(spelled)))
        })
    }

    /// The header that is known at this path, unless its text has changed.
    fn header_at(&mut self, path: PathBuf, spelled: &Path, content: Content, is_system: bool) -> HeaderId {
        let key = HeaderKey { path: path.clone().into(), spelled_len: spelled.as_os_str().len(), is_system };
        if let Some(&id) = self.by_path.get(&key).filter(|&&id| self[id].content.has_text_of(&content)) {
            self.all[id.0 as usize].content.modified = content.modified;
            return id;
        }
        let id = self.add(path.into(), spelled, content, is_system);
        self.by_path.insert(key, id);
        id
    }

    /// A file of predefined macros, or one that stands for an option. Equal texts are one file.
    pub fn synthetic(&mut self, name: &'static str, text: &[u8], is_system: bool) -> HeaderId {
        let key = (name, text.to_vec());
        if let Some(&id) = self.synthetic.get(&key) {
            return id;
        }
        let path = Path::new(name);
        let id = self.add(path.into(), path, Content::of_text(text), is_system);
        self.synthetic.insert(key, id);
        id
    }

    fn add(&mut self, path: Arc<Path>, spelled: &Path, content: Content, is_system: bool) -> HeaderId {
        let text = self.text_of(&content.file, is_system);
        let folder = self.folder_of(spelled);
        let first_binary_byte = first_binary_byte(content.file.text());
        let spelled = Rc::new(spelled.into());
        self.all.push(Header { path, spelled, content, text, folder, is_system, first_binary_byte });
        HeaderId(self.all.len() as u32 - 1)
    }

    fn text_of(&mut self, file: &Arc<SourceFile>, is_system: bool) -> TextId {
        *self.text_ids.entry((Arc::as_ptr(file).addr(), is_system)).or_insert_with(|| {
            self.ranges.push(SmallVec::new());
            TextId(self.ranges.len() as u32 - 1)
        })
    }

    /// The locations for a header whose text the unit has included `earlier` times, unless they have run out.
    pub fn range(&mut self, id: HeaderId, earlier: usize, sources: &SourceMap) -> Option<HeaderRange> {
        let header = &self.all[id.0 as usize];
        let ranges = &mut self.ranges[header.text.0 as usize];
        if ranges.len() == earlier {
            ranges.push(sources.add_header(header.content.file.clone(), header.path.clone(), header.is_system)?);
        }
        ranges.get(earlier).copied()
    }

    /// Of a header that has been entered.
    pub fn first_range(&self, id: HeaderId) -> HeaderRange {
        self.ranges[self[id].text.0 as usize][0]
    }

    /// What the unit's look-ups have found, from the one at `first` on.
    pub fn answers(&self, search: &UnitSearch, first: usize) -> impl Iterator<Item = Option<HeaderId>> {
        search.asked[first..].iter().map(|&query| match self.lookups[&(search.path, query)].answer {
            Answer::Found(id, _) => Some(id),
            Answer::Absent | Answer::Unreadable(_) => None,
        })
    }

    pub fn dependencies(&self, search: &UnitSearch) -> Dependencies {
        let mut all = search.resources.clone();
        for query in FxHashSet::from_iter(search.asked.iter().copied()) {
            let lookup = &self.lookups[&(search.path, query)];
            let tried = lookup.dependencies.get_or_init(|| Box::new(self.paths_tried(search, query, lookup)));
            all.read.extend_from_slice(&tried.read);
            all.missing.extend_from_slice(&tried.missing);
        }
        all
    }

    fn paths_tried(&self, search: &UnitSearch, query: Query, lookup: &Lookup) -> Dependencies {
        let mut all = Dependencies::default();
        let name = query.path();
        for (candidate, number) in self.candidates(search, query, &name).take(lookup.tried).zip(1..) {
            let is_passed_over =
                candidate.kind == FolderKind::Compiler && self.search_path(search).embedded.replace(&name);
            if candidate.kind == FolderKind::Embedded || is_passed_over {
                continue;
            }
            let is_answer = number == lookup.tried && !matches!(lookup.answer, Answer::Absent);
            let paths = if is_answer { &mut all.read } else { &mut all.missing };
            paths.push(self.files.absolute(&self.search_path(search).directory.join(candidate.spelled)));
        }
        all
    }
}

fn roots(path: &SearchPath, query: Query, name: &Path) -> impl Iterator<Item = Root> + use<> {
    let (first, listed) = if name.is_absolute() {
        (Some(Root::None), 0..0)
    } else {
        (query.beside.map(Root::Beside), query.first_folder..path.folders.len() as u32)
    };
    first.into_iter().chain(listed.map(Root::Listed))
}

fn kind_of(path: &SearchPath, root: Root) -> FolderKind {
    if let Root::Listed(index) = root { path.folders[index as usize].kind } else { FolderKind::User }
}

impl Index<HeaderId> for Headers {
    type Output = Header;

    fn index(&self, id: HeaderId) -> &Header {
        &self.all[id.0 as usize]
    }
}
