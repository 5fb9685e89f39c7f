//! An append-only table of byte strings, shared by all threads. Only a new string takes its lock.

use std::hash::BuildHasher;
use std::num::NonZeroU32;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rustc_hash::FxBuildHasher;

const CHUNK_BYTES: usize = 32 * 1024;

/// Enough for the names in the common headers of a C library.
const FIRST_SLOT_COUNT: usize = 8192;

/// Most texts are shorter than this, and so are hashed and compared without a loop.
const HEAD_LEN: usize = 16;
const MAX_INLINE_LEN: usize = 30;

pub(crate) struct Interner {
    /// Takes the first ids, in order.
    well_known: &'static [&'static str],
    /// By id.
    entries: boxcar::Vec<InternedText>,
    long_texts: boxcar::Vec<&'static [u8]>,
    writer: Mutex<Writer>,
}

/// With the flag that its vector adds, it is half a cache line.
struct InternedText {
    /// The text and zeros, or the index of a long text.
    bytes: [u8; MAX_INLINE_LEN],
    /// Saturated.
    len: u8,
}

struct Writer {
    /// `None` before the first text.
    slots: Option<Slots>,
    spare: Option<&'static mut [u8]>,
}

/// A hash table with linear probing. A slot is zero, or an id with bits of its hash above it. A table that has been
/// replaced by a larger one is still right, but for the texts that it lacks.
#[derive(Clone)]
struct Slots(Arc<[AtomicU32]>);

impl Slots {
    fn new(count: usize) -> Slots {
        Slots((0..count).map(|_| AtomicU32::new(0)).collect())
    }

    /// Gives the index of the first free slot if no id fits.
    #[inline(always)]
    fn find(&self, hash: u64, fits: impl Fn(NonZeroU32) -> bool) -> Result<NonZeroU32, usize> {
        let mask = self.0.len() as u32 - 1;
        let tag = hash as u32 & !mask;
        let mut index = (hash >> 32) as u32 & mask;
        loop {
            let slot = self.0[index as usize].load(Ordering::Acquire);
            let Some(id) = NonZeroU32::new(slot & mask) else { return Err(index as usize) };
            if slot & !mask == tag && fits(id) {
                return Ok(id);
            }
            index = (index + 1) & mask;
        }
    }

    fn fill(&self, index: usize, hash: u64, id: NonZeroU32) {
        let mask = self.0.len() as u32 - 1;
        self.0[index].store(hash as u32 & !mask | id.get(), Ordering::Release);
    }

    fn add(&self, hash: u64, id: NonZeroU32) {
        if let Err(index) = self.find(hash, |_| false) {
            self.fill(index, hash, id);
        }
    }

    fn is_crowded_by(&self, count: u32) -> bool {
        count as usize > self.0.len() / 8 * 5
    }
}

/// The first `len` of the bytes, which is less than [`HEAD_LEN`], and zeros.
#[inline(always)]
fn head_of(bytes: [u8; HEAD_LEN], len: usize) -> u128 {
    static MASKS: [u128; HEAD_LEN] = {
        let mut masks = [0; HEAD_LEN];
        let mut len = 0;
        while len < HEAD_LEN {
            masks[len] = (1 << (8 * len)) - 1;
            len += 1;
        }
        masks
    };
    u128::from_le_bytes(bytes) & MASKS[len]
}

#[inline(always)]
fn hash_of_head(head: u128) -> u64 {
    let low = head as u64 ^ 0x9e37_79b9_7f4a_7c15;
    let high = (head >> 64) as u64 ^ 0xd1b5_4a32_d192_ed03;
    let product = u128::from(low) * u128::from(high);
    product as u64 ^ (product >> 64) as u64
}

fn hash_of_text(text: &[u8]) -> u64 {
    if text.len() >= HEAD_LEN {
        return FxBuildHasher.hash_one(text);
    }
    let mut head = [0; HEAD_LEN];
    head[..text.len()].copy_from_slice(text);
    hash_of_head(u128::from_le_bytes(head))
}

fn id_at(index: usize) -> NonZeroU32 {
    NonZeroU32::MIN.saturating_add(index as u32)
}

impl InternedText {
    #[inline(always)]
    fn head(&self) -> u128 {
        u128::from_le_bytes(*self.bytes.first_chunk().expect("an entry is longer than a head"))
    }
}

impl Interner {
    pub(crate) const fn new(well_known: &'static [&'static str]) -> Interner {
        let writer = Mutex::new(Writer { slots: None, spare: None });
        Interner { well_known, entries: boxcar::Vec::new(), long_texts: boxcar::Vec::new(), writer }
    }

    #[inline]
    pub(crate) fn text(&'static self, id: NonZeroU32) -> &'static [u8] {
        let index = id.get() as usize - 1;
        match self.entries.get(index) {
            Some(entry) => self.text_of(entry),
            None => self.well_known[index].as_bytes(),
        }
    }

    #[inline]
    fn text_of(&'static self, entry: &'static InternedText) -> &'static [u8] {
        entry.bytes.get(..entry.len.into()).unwrap_or_else(|| self.long_texts[entry.head() as usize])
    }

    pub(crate) fn intern(&'static self, text: &[u8]) -> NonZeroU32 {
        self.find_or_add(&mut self.lock(), text, hash_of_text(text))
    }

    fn lock(&self) -> MutexGuard<'_, Writer> {
        self.writer.lock().unwrap_or_else(PoisonError::into_inner)
    }

    #[inline]
    fn slots<'w>(&'static self, writer: &'w mut Writer) -> &'w Slots {
        if writer.slots.is_none() {
            for text in self.well_known {
                self.append(writer, text.as_bytes());
            }
        }
        writer.slots.get_or_insert_with(|| self.new_slots(FIRST_SLOT_COUNT))
    }

    fn find_or_add(&'static self, writer: &mut Writer, text: &[u8], hash: u64) -> NonZeroU32 {
        let free = match self.slots(writer).find(hash, |id| self.text(id) == text) {
            Ok(id) => return id,
            Err(free) => free,
        };
        let id = self.append(writer, text);
        let slots = self.slots(writer);
        slots.fill(free, hash, id);
        if slots.is_crowded_by(id.get()) {
            writer.slots = Some(self.new_slots(4 * slots.0.len()));
        }
        id
    }

    #[inline]
    fn append(&self, writer: &mut Writer, text: &[u8]) -> NonZeroU32 {
        let mut entry = InternedText { bytes: [0; MAX_INLINE_LEN], len: text.len().try_into().unwrap_or(u8::MAX) };
        match entry.bytes.get_mut(..text.len()) {
            Some(room) => room.copy_from_slice(text),
            None => {
                let index = self.long_texts.push(writer.keep(text)) as u128;
                entry.bytes[..HEAD_LEN].copy_from_slice(&index.to_le_bytes());
            }
        }
        id_at(self.entries.push(entry))
    }

    #[cold]
    fn new_slots(&'static self, count: usize) -> Slots {
        let slots = Slots::new(count);
        for (index, entry) in self.entries.iter() {
            let is_short = usize::from(entry.len) < HEAD_LEN;
            let hash = if is_short { hash_of_head(entry.head()) } else { hash_of_text(self.text_of(entry)) };
            slots.add(hash, id_at(index));
        }
        slots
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

/// One thread's way into an interner, which finds a known text without the lock.
pub(crate) struct Reader(Slots);

impl Reader {
    pub(crate) fn new(interner: &'static Interner) -> Reader {
        Reader(interner.slots(&mut interner.lock()).clone())
    }

    /// Of the first `len` bytes of `text`.
    #[inline(always)]
    pub(crate) fn intern(&mut self, interner: &'static Interner, text: &[u8], len: usize) -> NonZeroU32 {
        let (Some(&bytes), ..HEAD_LEN) = (text.first_chunk(), len) else {
            return self.intern_any(interner, &text[..len]);
        };
        let head = head_of(bytes, len);
        let hash = hash_of_head(head);
        let is_same = |entry: &InternedText| entry.head() == head && usize::from(entry.len) == len;
        let fits = |id: NonZeroU32| interner.entries.get(id.get() as usize - 1).is_some_and(is_same);
        self.0.find(hash, fits).unwrap_or_else(|_| self.add(interner, &text[..len], hash))
    }

    #[inline(never)]
    fn intern_any(&mut self, interner: &'static Interner, text: &[u8]) -> NonZeroU32 {
        let hash = hash_of_text(text);
        self.0.find(hash, |id| interner.text(id) == text).unwrap_or_else(|_| self.add(interner, text, hash))
    }

    #[inline(never)]
    fn add(&mut self, interner: &'static Interner, text: &[u8], hash: u64) -> NonZeroU32 {
        let mut writer = interner.lock();
        let id = interner.find_or_add(&mut writer, text, hash);
        let slots = interner.slots(&mut writer);
        if !Arc::ptr_eq(&slots.0, &self.0.0) {
            self.0 = slots.clone();
        }
        id
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn threads_agree_on_one_id_for_each_text_while_the_table_grows() {
        static INTERNER: Interner = Interner::new(&["known"]);
        // Every length around the limits, and texts that differ only in zeros at their ends.
        let text = |number: usize| [number.to_string().into_bytes(), vec![0; number % 7 * (number % 50)]].concat();
        let texts = Vec::from_iter((0..4 * FIRST_SLOT_COUNT).map(text).chain((0..40).map(|len| vec![0; len])));
        let ids = || {
            let mut reader = Reader::new(&INTERNER);
            let padded = |text: &[u8]| [text, &[b'x'; HEAD_LEN]].concat();
            Vec::from_iter(texts.iter().map(|text| reader.intern(&INTERNER, &padded(text), text.len())))
        };
        let [first, second] =
            std::thread::scope(|scope| [scope.spawn(ids), scope.spawn(ids)].map(|it| it.join().unwrap()));
        assert_eq!(first, second);
        for (text, id) in texts.iter().zip(first) {
            assert_eq!(INTERNER.text(id), text);
            assert_eq!(INTERNER.intern(text), id);
        }
        assert_eq!(INTERNER.intern(b"known"), NonZeroU32::MIN);
        assert_eq!(INTERNER.entries.count(), 1 + texts.len());
    }
}
