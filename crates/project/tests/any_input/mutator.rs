//! Seeded damage to text, of the kinds that half-typed code has.

use std::ops::Range;

/// SplitMix64, so that a case's number alone gives the case again on any machine.
pub struct Random(pub u64);

impl Random {
    pub fn below(&mut self, limit: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed ^ mixed >> 31) % limit.max(1) as u64) as usize
    }

    pub fn pick<'i, T>(&mut self, items: &'i [T]) -> &'i T {
        &items[self.below(items.len())]
    }
}

/// What takes the place of a number, since most faults in arithmetic lie at the edges.
const NUMBERS: &str = "0 1 -1 7 63 64 65 127 128 129 255 65536 2147483647 2147483648 4294967295u 549755813888
    9223372036854775807 (-9223372036854775807-1) 18446744073709551615u ((__int128)1<<127) 0.5 1e400 2i 'a' \"s\"";

/// What takes the place of a word.
const WORDS: &str = "void char short int long unsigned float double _Bool _Complex __int128 _Atomic const volatile
    restrict static extern typedef register auto inline constexpr struct union enum sizeof _Alignof typeof __auto_type
    nullptr return break continue default else do __extension__ __real__ _Thread_local _BitInt(7) _Alignas(32)
    __attribute__((packed)) __attribute__((vector_size(16))) __builtin_va_list __func__ __VA_ARGS__ __VA_OPT__
    _Nullable _Nonnull __attribute__((overloadable)) __attribute__((ext_vector_type(4))) __attribute__((bitwise))
    __attribute__((address_space(1),noderef)) __attribute__((force)) defined free malloc";

const PUNCTUATORS: &str = "( ) [ ] { } . -> ... , ; : ? ++ -- ~ ! * / % + - << >> < <= == & | && || = += <<= # ## \" ' \\
    [] [*] () {} /* // ^";

fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_' || !byte.is_ascii()
}

/// Words and single other bytes, outside `//` comments.
pub fn tokens(text: &[u8]) -> Vec<Range<usize>> {
    let mut tokens = Vec::new();
    let mut at = 0;
    while let Some(&byte) = text.get(at) {
        let run = |belongs: fn(u8) -> bool| text[at..].iter().take_while(|&&byte| belongs(byte)).count();
        let is_comment = text[at..].starts_with(b"//");
        let len = if is_comment { run(|byte| byte != b'\n') } else { run(is_word_byte).max(1) };
        if !is_comment && !byte.is_ascii_whitespace() {
            tokens.push(at..at + len);
        }
        at += len;
    }
    tokens
}

pub fn lines(text: &[u8]) -> Vec<Range<usize>> {
    let mut lines = Vec::new();
    let mut start = 0;
    for line in text.split_inclusive(|&byte| byte == b'\n') {
        lines.push(start..start + line.len());
        start += line.len();
    }
    lines
}

/// One to four edits.
pub fn mutate(text: &[u8], random: &mut Random) -> Vec<u8> {
    (0..=random.below(4)).fold(text.to_vec(), |text, _| edit(&text, random))
}

pub fn edit(text: &[u8], random: &mut Random) -> Vec<u8> {
    let pieces = if random.below(4) == 0 { lines(text) } else { tokens(text) };
    if pieces.is_empty() {
        return text.to_vec();
    }
    let index = random.below(pieces.len());
    let piece = pieces[index].clone();
    let other = random.pick(&pieces).clone();
    let replaced = |with: &[&[u8]]| [&text[..piece.start], &with.concat(), &text[piece.end..]].concat();
    let kind = |piece: &Range<usize>| match text[piece.start] {
        b'0'..=b'9' => NUMBERS,
        byte if is_word_byte(byte) => WORDS,
        _ => PUNCTUATORS,
    };
    match random.below(16) {
        0 => text[..piece.start + random.below(piece.len() + 1)].to_vec(),
        1..=3 => replaced(&[]),
        4 => replaced(&[&text[piece.clone()], b" ", &text[piece.clone()]]),
        5 => replaced(&[&text[other], b" ", &text[piece.clone()]]),
        6 | 7 => {
            let other = if random.below(2) == 0 { pieces.get(index + 1).cloned().unwrap_or(other) } else { other };
            swapped(text, piece, other)
        }
        8 => replaced(&[&[random.below(256) as u8], &text[piece.clone()]]),
        9..=11 => replaced(&[random.pick(&Vec::from_iter(kind(&piece).split_whitespace())).as_bytes()]),
        // A piece of the same kind mostly keeps the syntax right, and so reaches the later stages.
        _ => {
            let alike = Vec::from_iter(pieces.iter().filter(|other| kind(other) == kind(&piece)));
            replaced(&[&text[(*random.pick(&alike)).clone()]])
        }
    }
}

fn swapped(text: &[u8], a: Range<usize>, b: Range<usize>) -> Vec<u8> {
    let (a, b) = if a.start <= b.start { (a, b) } else { (b, a) };
    if a == b {
        return text.to_vec();
    }
    [&text[..a.start], &text[b.clone()], &text[a.end..b.start], &text[a], &text[b.end..]].concat()
}

/// Drops lines and then tokens for as long as the text stays faulty.
pub fn reduce(mut text: Vec<u8>, mut is_faulty: impl FnMut(&[u8]) -> bool) -> Vec<u8> {
    for split in [lines, tokens, lines] {
        let mut run = split(&text).len();
        while run > 0 {
            let mut end = split(&text).len();
            while end > 0 {
                let pieces = split(&text);
                let start = end.saturating_sub(run);
                let Some(last) = pieces.get(end - 1) else { break };
                let shorter = [&text[..pieces[start].start], &text[last.end..]].concat();
                if is_faulty(&shorter) {
                    text = shorter;
                }
                end = start;
            }
            run /= 2;
        }
    }
    text
}
