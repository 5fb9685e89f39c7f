//! Input that is not a regular file.

use std::io::{self, Read};

use ctyck_preprocess::Files;

/// All of standard input, a pipe or a device, if that is within the limit on a file's size.
pub fn read_stream(stream: impl Read) -> io::Result<Vec<u8>> {
    let mut text = Vec::new();
    stream.take(Files::MAX_BYTES as u64 + 1).read_to_end(&mut text)?;
    if text.len() > Files::MAX_BYTES {
        let message = format!("it is longer than the limit of {} MiB", Files::MAX_BYTES >> 20);
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, message));
    }
    Ok(text)
}
