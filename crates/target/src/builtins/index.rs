//! A hash table from the table's stems to its rows, filled at compile time.

use super::Base;
use super::row::Row;
use super::table::ROWS;

const SLOT_COUNT: usize = 4096;

/// A stem, as a range of its row's `stems`. Empty if the slot is free.
#[derive(Clone, Copy)]
struct Slot {
    row: u16,
    start: u8,
    len: u8,
}

const SEED: u32 = 0x811c_9dc5;

/// FNV-1a, which hashes a name's every prefix on the way.
const fn mix(hash: u32, byte: u8) -> u32 {
    (hash ^ byte as u32).wrapping_mul(0x0100_0193)
}

const PREFIX_WORDS: usize = 512;

struct Index {
    slots: [Slot; SLOT_COUNT],
    /// A bit for the hash of each stem's every prefix. It ends the search for most names after a few letters.
    prefixes: [u64; PREFIX_WORDS],
}

const fn prefix_bit(hash: u32) -> (usize, u64) {
    ((hash >> 6) as usize % PREFIX_WORDS, 1 << (hash % 64))
}

static INDEX: Index = {
    let mut prefixes = [0; PREFIX_WORDS];
    let mut slots = [Slot { row: 0, start: 0, len: 0 }; SLOT_COUNT];
    let mut row = 0;
    while row < ROWS.len() {
        let stems = ROWS[row].stems.as_bytes();
        assert!(stems.len() <= u8::MAX as usize);
        let mut start = 0;
        let mut end = 0;
        let mut hash = SEED;
        while end <= stems.len() {
            if end < stems.len() && stems[end] != b' ' {
                hash = mix(hash, stems[end]);
                let (word, bit) = prefix_bit(hash);
                prefixes[word] |= bit;
            } else {
                let mut at = hash as usize % SLOT_COUNT;
                while slots[at].len != 0 {
                    at = (at + 1) % SLOT_COUNT;
                }
                slots[at] = Slot { row: row as u16, start: start as u8, len: (end - start) as u8 };
                start = end + 1;
                hash = SEED;
            }
            end += 1;
        }
        row += 1;
    }
    Index { slots, prefixes }
};

/// Splits `name` into a stem and one of the suffixes of that stem's row.
pub(super) fn find(name: &[u8]) -> Option<(&'static Row, &'static str, Base)> {
    const MAX_SUFFIX_LEN: usize = "ll_overflow".len();
    let mut hash = SEED;
    for (index, &byte) in name.iter().enumerate() {
        hash = mix(hash, byte);
        let (word, bit) = prefix_bit(hash);
        if INDEX.prefixes[word] & bit == 0 {
            return None;
        }
        let (stem, suffix) = name.split_at(index + 1);
        if suffix.len() > MAX_SUFFIX_LEN {
            continue;
        }
        let probes =
            (hash as usize % SLOT_COUNT..).map(|at| INDEX.slots[at % SLOT_COUNT]).take_while(|slot| slot.len != 0);
        for slot in probes.filter(|slot| usize::from(slot.len) == stem.len()) {
            let row = &ROWS[usize::from(slot.row)];
            let known_stem = &row.stems[slot.start.into()..][..stem.len()];
            if known_stem.as_bytes() == stem
                && let Some(&(_, variant)) = row.suffixes.all().iter().find(|(text, _)| text.as_bytes() == suffix)
            {
                return Some((row, known_stem, variant));
            }
        }
    }
    None
}
