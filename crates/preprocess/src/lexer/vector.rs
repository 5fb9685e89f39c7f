//! Searches of text, sixteen bytes at a time.
//!
//! SSE2 and NEON are part of every x86-64 and aarch64 machine, and C's tokens and lines are too short to gain from
//! wider vectors. Every search stops at a zero byte, so the padding after a file's text ends it.

#[cfg(target_arch = "x86_64")]
mod lanes {
    use std::arch::x86_64::*;

    /// Each lane is a byte of text, or the outcome of a test: all ones or all zeros.
    #[derive(Clone, Copy)]
    pub struct Lanes(__m128i);

    impl Lanes {
        #[inline(always)]
        pub fn new(bytes: &[u8; 16]) -> Lanes {
            // SAFETY: the reference covers the 16 bytes that are read, and the load needs no alignment.
            Lanes(unsafe { _mm_loadu_si128(bytes.as_ptr().cast()) })
        }

        #[inline(always)]
        pub fn equal(self, byte: u8) -> Lanes {
            // SAFETY: every x86-64 machine has SSE2.
            Lanes(unsafe { _mm_cmpeq_epi8(self.0, _mm_set1_epi8(byte as i8)) })
        }

        #[inline(always)]
        pub fn within(self, first: u8, last: u8) -> Lanes {
            // SSE2 compares only signed bytes, so the range is moved to start at the lowest of them.
            let shift = 0x80u8.wrapping_sub(first) as i8;
            let end = (0x81 + (last - first)) as i8;
            // SAFETY: every x86-64 machine has SSE2.
            Lanes(unsafe { _mm_cmplt_epi8(_mm_add_epi8(self.0, _mm_set1_epi8(shift)), _mm_set1_epi8(end)) })
        }

        #[inline(always)]
        pub fn or(self, other: Lanes) -> Lanes {
            // SAFETY: every x86-64 machine has SSE2.
            Lanes(unsafe { _mm_or_si128(self.0, other.0) })
        }

        /// The first lane that passed its test, or 16.
        #[inline(always)]
        pub fn first(self) -> usize {
            // SAFETY: every x86-64 machine has SSE2.
            (unsafe { _mm_movemask_epi8(self.0) } | 1 << 16).trailing_zeros() as usize
        }
    }
}

#[cfg(not(target_arch = "x86_64"))]
mod lanes {
    /// Each lane is a byte of text, or the outcome of a test: all ones or all zeros. The compiler makes vector
    /// instructions of these loops.
    #[derive(Clone, Copy)]
    pub struct Lanes([u8; 16]);

    impl Lanes {
        #[inline(always)]
        pub fn new(bytes: &[u8; 16]) -> Lanes {
            Lanes(*bytes)
        }

        #[inline(always)]
        pub fn equal(self, byte: u8) -> Lanes {
            self.within(byte, byte)
        }

        #[inline(always)]
        pub fn within(self, first: u8, last: u8) -> Lanes {
            Lanes(self.0.map(|lane| u8::from(lane.wrapping_sub(first) <= last - first).wrapping_neg()))
        }

        #[inline(always)]
        pub fn or(self, other: Lanes) -> Lanes {
            Lanes(std::array::from_fn(|lane| self.0[lane] | other.0[lane]))
        }

        /// The first lane that passed its test, or 16.
        #[inline(always)]
        pub fn first(self) -> usize {
            u128::from_le_bytes(self.0).trailing_zeros() as usize / 8
        }
    }
}

use lanes::Lanes;

#[inline(always)]
fn find(text: &[u8], mut at: usize, test: impl Fn(Lanes) -> Lanes) -> usize {
    loop {
        let bytes = text[at..at + 16].try_into().expect("the slice has 16 bytes");
        let found = test(Lanes::new(bytes)).first();
        at += found;
        if found < 16 {
            return at;
        }
    }
}

/// The first of `bytes`, or zero byte, at or after `at`.
#[inline(always)]
pub fn find_any<const N: usize>(text: &[u8], at: usize, bytes: [u8; N]) -> usize {
    find(text, at, |lanes| bytes.iter().fold(lanes.equal(0), |found, &byte| found.or(lanes.equal(byte))))
}

/// Past ASCII letters, digits and underscores.
#[inline(always)]
pub fn skip_word(text: &[u8], at: usize) -> usize {
    let is_letter = |lanes: Lanes| lanes.or(Lanes::new(&[0x20; 16])).within(b'a', b'z');
    find(text, at, |lanes| is_letter(lanes).or(lanes.within(b'0', b'9')).or(lanes.equal(b'_')).equal(0))
}

/// Past spaces and tabs.
#[inline(always)]
pub fn skip_spaces(text: &[u8], at: usize) -> usize {
    find(text, at, |lanes| lanes.equal(b' ').or(lanes.equal(b'\t')).equal(0))
}
