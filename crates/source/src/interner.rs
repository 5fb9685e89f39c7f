//! An append-only table of byte strings, shared by all threads.

use std::hash::BuildHasher;
use std::num::NonZeroU32;
use std::sync::{Mutex, PoisonError};

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

const CHUNK_BYTES: usize = 64 * 1024;

#[derive(Clone, Copy)]
struct Entry {
    text: &'static [u8],
    id: NonZeroU32,
    hash: u32,
}

pub(crate) struct Interner {
    /// Takes the first ids, in order.
    well_known: &'static [&'static str],
    texts: boxcar::Vec<&'static [u8]>,
    writer: Mutex<Writer>,
}

struct Writer {
    /// Each id with its text's hash.
    table: HashTable<(NonZeroU32, u32)>,
    spare: Option<&'static mut [u8]>,
}

/// The C library's headers alone have thousands of names, so the tables skip their smallest sizes.
const FIRST_CAPACITY: usize = 3500;

#[inline]
fn hash_text(text: &[u8]) -> u32 {
    FxBuildHasher.hash_one(text) as u32
}

/// hashbrown takes its bucket from the low bits and its tag from the high ones.
#[inline]
fn widen(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

impl Interner {
    pub(crate) const fn new(well_known: &'static [&'static str]) -> Interner {
        let writer = Mutex::new(Writer { table: HashTable::new(), spare: None });
        Interner { well_known, texts: boxcar::Vec::new(), writer }
    }

    #[inline]
    pub(crate) fn text(&self, id: NonZeroU32) -> &'static [u8] {
        let index = id.get() as usize - 1;
        match self.well_known.get(index) {
            Some(text) => text.as_bytes(),
            None => self.texts[index - self.well_known.len()],
        }
    }

    pub(crate) fn intern(&self, text: &[u8]) -> NonZeroU32 {
        self.entry(text, hash_text(text)).id
    }

    #[inline(never)]
    fn entry(&self, text: &[u8], hash: u32) -> Entry {
        let id_at = |index: usize| NonZeroU32::MIN.saturating_add(index as u32);
        let mut writer = self.writer.lock().unwrap_or_else(PoisonError::into_inner);
        if writer.table.is_empty() {
            writer.table = HashTable::with_capacity(FIRST_CAPACITY);
            for (index, text) in self.well_known.iter().enumerate() {
                writer.remember(id_at(index), hash_text(text.as_bytes()));
            }
        }
        if let Some(&(id, _)) = writer.table.find(widen(hash), |&(id, other)| other == hash && self.text(id) == text) {
            return Entry { text: self.text(id), id, hash };
        }
        let text = writer.keep(text);
        let id = id_at(self.well_known.len() + self.texts.push(text));
        writer.remember(id, hash);
        Entry { text, id, hash }
    }
}

impl Writer {
    fn remember(&mut self, id: NonZeroU32, hash: u32) {
        self.table.insert_unique(widen(hash), (id, hash), |&(_, hash)| widen(hash));
    }

    fn keep(&mut self, text: &[u8]) -> &'static [u8] {
        let spare = self.spare.take().filter(|spare| spare.len() >= text.len());
        let spare = spare.unwrap_or_else(|| vec![0; text.len().max(CHUNK_BYTES)].leak());
        let (kept, rest) = spare.split_at_mut(text.len());
        kept.copy_from_slice(text);
        self.spare = Some(rest);
        kept
    }
}

/// Takes an interner's lock only for a text that it has not seen.
#[derive(Default)]
pub(crate) struct Cache {
    /// Most texts fit in a key of 16 bytes, which is hashed and compared without a loop.
    short: HashTable<(ShortKey, NonZeroU32)>,
    long: HashTable<Entry>,
    /// The new texts that start with `__`.
    pub(crate) reserved: Vec<NonZeroU32>,
}

/// Up to 15 bytes, zeros, and the length.
#[derive(Clone, Copy, PartialEq, Eq)]
struct ShortKey([u8; 16]);

impl ShortKey {
    const MASKS: [u128; 16] = {
        let mut masks = [0; 16];
        let mut len = 0;
        while len < 16 {
            masks[len] = (1 << (8 * len)) - 1;
            len += 1;
        }
        masks
    };

    #[inline]
    fn new(bytes: [u8; 16], len: usize) -> ShortKey {
        ShortKey((u128::from_le_bytes(bytes) & Self::MASKS[len] | (len as u128) << 120).to_le_bytes())
    }

    #[inline]
    fn hash(self) -> u64 {
        let key = u128::from_le_bytes(self.0);
        let low = key as u64 ^ 0x9e37_79b9_7f4a_7c15;
        let high = (key >> 64) as u64 ^ 0xd1b5_4a32_d192_ed03;
        let product = u128::from(low) * u128::from(high);
        product as u64 ^ (product >> 64) as u64
    }
}

impl Cache {
    pub(crate) fn for_names() -> Cache {
        Cache {
            short: HashTable::with_capacity(FIRST_CAPACITY),
            long: HashTable::with_capacity(FIRST_CAPACITY / 2),
            reserved: Vec::new(),
        }
    }

    #[inline(always)]
    pub(crate) fn intern(&mut self, interner: &Interner, text: &[u8], len: usize) -> NonZeroU32 {
        let (Some(&bytes), ..16) = (text.first_chunk(), len) else {
            return self.intern_long(interner, &text[..len]);
        };
        let key = ShortKey::new(bytes, len);
        match self.short.find(key.hash(), |&(other, _)| other == key) {
            Some(&(_, id)) => id,
            None => self.add_short(interner, bytes, len),
        }
    }

    #[inline(never)]
    fn add_short(&mut self, interner: &Interner, bytes: [u8; 16], len: usize) -> NonZeroU32 {
        let key = ShortKey::new(bytes, len);
        let id = interner.intern(&bytes[..len]);
        self.short.insert_unique(key.hash(), (key, id), |(key, _)| key.hash());
        if bytes[..len].starts_with(b"__") {
            self.reserved.push(id);
        }
        id
    }

    #[inline(never)]
    fn intern_long(&mut self, interner: &Interner, text: &[u8]) -> NonZeroU32 {
        let hash = hash_text(text);
        if let Some(entry) = self.long.find(widen(hash), |entry| entry.text == text) {
            return entry.id;
        }
        let entry = interner.entry(text, hash);
        self.long.insert_unique(widen(hash), entry, |entry| widen(entry.hash));
        if text.starts_with(b"__") {
            self.reserved.push(entry.id);
        }
        entry.id
    }
}
