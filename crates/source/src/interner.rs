//! An append-only table of byte strings, shared by all threads.

use std::hash::BuildHasher;
use std::num::NonZeroU32;
use std::sync::{Mutex, PoisonError};

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

const CHUNK_BYTES: usize = 64 * 1024;

#[derive(Clone, Copy)]
pub(crate) struct Entry {
    text: &'static [u8],
    id: NonZeroU32,
    hash: u32,
}

pub(crate) struct Interner {
    /// Takes the first ids, in order.
    reserved: &'static [&'static str],
    texts: boxcar::Vec<&'static [u8]>,
    writer: Mutex<Writer>,
}

struct Writer {
    table: HashTable<Entry>,
    spare: Option<&'static mut [u8]>,
}

#[inline]
fn hash_text(text: &[u8]) -> u32 {
    FxBuildHasher.hash_one(text) as u32
}

/// hashbrown takes its bucket from the low bits and its tag from the high ones.
#[inline]
fn widen(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

fn remember(table: &mut HashTable<Entry>, entry: Entry) {
    table.insert_unique(widen(entry.hash), entry, |entry| widen(entry.hash));
}

impl Interner {
    pub(crate) const fn new(reserved: &'static [&'static str]) -> Interner {
        let writer = Mutex::new(Writer { table: HashTable::new(), spare: None });
        Interner { reserved, texts: boxcar::Vec::new(), writer }
    }

    #[inline]
    pub(crate) fn text(&self, id: NonZeroU32) -> &'static [u8] {
        let index = id.get() as usize - 1;
        match self.reserved.get(index) {
            Some(text) => text.as_bytes(),
            None => self.texts[index - self.reserved.len()],
        }
    }

    pub(crate) fn intern(&self, text: &[u8]) -> NonZeroU32 {
        self.entry(text, hash_text(text)).id
    }

    /// Takes the lock only for a text that `cache` has not seen.
    #[inline]
    pub(crate) fn intern_cached(&self, cache: &mut HashTable<Entry>, text: &[u8]) -> NonZeroU32 {
        let hash = hash_text(text);
        if let Some(entry) = cache.find(widen(hash), |entry| entry.text == text) {
            return entry.id;
        }
        let entry = self.entry(text, hash);
        remember(cache, entry);
        entry.id
    }

    #[inline(never)]
    fn entry(&self, text: &[u8], hash: u32) -> Entry {
        let id_at = |index: usize| NonZeroU32::MIN.saturating_add(index as u32);
        let mut writer = self.writer.lock().unwrap_or_else(PoisonError::into_inner);
        if writer.table.is_empty() {
            for (index, text) in self.reserved.iter().map(|text| text.as_bytes()).enumerate() {
                remember(&mut writer.table, Entry { text, id: id_at(index), hash: hash_text(text) });
            }
        }
        if let Some(entry) = writer.table.find(widen(hash), |entry| entry.text == text) {
            return *entry;
        }
        let text = writer.keep(text);
        let entry = Entry { text, id: id_at(self.reserved.len() + self.texts.push(text)), hash };
        remember(&mut writer.table, entry);
        entry
    }
}

impl Writer {
    fn keep(&mut self, text: &[u8]) -> &'static [u8] {
        let spare = self.spare.take().filter(|spare| spare.len() >= text.len());
        let spare = spare.unwrap_or_else(|| vec![0; text.len().max(CHUNK_BYTES)].leak());
        let (kept, rest) = spare.split_at_mut(text.len());
        kept.copy_from_slice(text);
        self.spare = Some(rest);
        kept
    }
}
