//! Bytes as C's string literals.

/// Anything but printable ASCII is escaped, so the literal means the same in every encoding.
pub(crate) fn narrow(bytes: &[u8]) -> String {
    let mut out = String::from('"');
    for (index, &byte) in bytes.iter().enumerate() {
        match byte {
            b'"' | b'\\' => out.extend(['\\', byte.into()]),
            // Two in a row could start a trigraph.
            b'?' if index > 0 && bytes[index - 1] == b'?' => out.push_str("\\?"),
            b'\n' => out.push_str("\\n"),
            b'\t' => out.push_str("\\t"),
            b' '..=b'~' => out.push(byte.into()),
            _ => put!(out, "\\{byte:03o}"),
        }
    }
    out + "\""
}

/// The code units of a string, each little-endian.
pub(crate) fn units(bytes: &[u8], unit_size: u8) -> impl Iterator<Item = u32> {
    let value = |unit: &[u8]| unit.iter().rev().fold(0, |value, &byte| value << 8 | u32::from(byte));
    bytes.chunks_exact(unit_size.into()).map(value)
}

/// `bytes` ends with the null, which the literal does not spell.
pub(crate) fn string(bytes: &[u8], unit_size: u8) -> String {
    let bytes = &bytes[..bytes.len().saturating_sub(unit_size.into())];
    if unit_size == 1 {
        return narrow(bytes);
    }
    let escapes: String = units(bytes, unit_size).map(|unit| format!("\\x{unit:x}")).collect();
    format!("{}\"{escapes}\"", if unit_size == 2 { 'u' } else { 'U' })
}

/// A `_BitInt` constant, from its sign and its hexadecimal digits.
pub(crate) fn large_integer(digits: ctyck_source::Spelling) -> String {
    let digits = digits.to_string();
    match digits.strip_prefix('-') {
        Some(magnitude) => format!("-0x{magnitude}wb"),
        None => format!("0x{digits}uwb"),
    }
}
