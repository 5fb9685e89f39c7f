//! Writes a fixed text over its file, and keeps all else about that file.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use ctyck_host::metadata::{copy_owner, has_hard_links};
use ctyck_preprocess::Files;
use tempfile::NamedTempFile;

/// `original` is the text that was checked.
pub(super) fn save(path: &Path, original: &[u8], text: &[u8]) -> io::Result<()> {
    let metadata = fs::metadata(path)?;
    if !metadata.is_file() || metadata.permissions().readonly() {
        return Err(io::Error::other("it is read-only"));
    }
    let saved = fs::read(path)?;
    if Files::decode(saved.clone()).text() != original {
        return Err(io::Error::other("it has changed since it was checked"));
    }
    if encoded_like(&saved, original) != saved {
        return Err(io::Error::other("it is not valid in its encoding"));
    }
    let bytes = encoded_like(&saved, text);
    let mut temporary = NamedTempFile::new_in(path.parent().unwrap_or(path))?;
    temporary.write_all(&bytes)?;
    copy_owner(&metadata, temporary.as_file());
    temporary.as_file().set_permissions(metadata.permissions())?;
    temporary.as_file().sync_all()?;
    if !has_hard_links(path)? {
        temporary.persist(path)?;
        return Ok(());
    }
    // The copy stays until the file itself is whole again.
    let mut file = File::options().write(true).open(path)?;
    temporary.disable_cleanup(true);
    file.write_all(&bytes)?;
    file.set_len(bytes.len() as u64)?;
    file.sync_all()?;
    fs::remove_file(temporary.path())
}

/// `text` with the byte order mark, and in the encoding, that `saved` has.
fn encoded_like(saved: &[u8], text: &[u8]) -> Vec<u8> {
    let utf16 = |bytes_of: fn(u16) -> [u8; 2]| {
        [0xfeff].into_iter().chain(String::from_utf8_lossy(text).encode_utf16()).flat_map(bytes_of).collect()
    };
    match saved {
        [0xff, 0xfe, ..] => utf16(u16::to_le_bytes),
        [0xfe, 0xff, ..] => utf16(u16::to_be_bytes),
        [0xef, 0xbb, 0xbf, ..] => [&saved[..3], text].concat(),
        _ => text.to_vec(),
    }
}
