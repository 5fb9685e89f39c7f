//! The chunks of one translation unit, with the names that it has for their files.

use std::path::Path;
use std::sync::Arc;

use ctyck_source::{Position, SourceFile, SourceMap};

use super::{Chunk, LocationId};

#[derive(Default)]
pub struct KeptUnit {
    /// In the order of the source.
    pub parts: Vec<Part>,
}

/// A chunk as one unit sees it.
pub struct Part {
    pub chunk: Arc<Chunk>,
    files: Vec<Option<File>>,
}

struct File {
    path: Arc<Path>,
    physical_path: Arc<Path>,
    text: Arc<SourceFile>,
    /// The raw location of its first byte.
    base: u32,
    /// What `#line` adds to a line's number, with wrapping.
    line_shift: u32,
}

impl KeptUnit {
    /// Call it before the unit's locations are forgotten.
    pub fn new(chunks: Vec<Arc<Chunk>>, sources: &SourceMap) -> KeptUnit {
        let part = |chunk: Arc<Chunk>| {
            let files = chunk.anchors.iter().map(|&anchor| {
                let Position { path, physical_path, line, file, offset, .. } = sources.position(anchor)?;
                let line_shift = line.wrapping_sub(file.line_of(offset));
                Some(File { path, physical_path, text: file, base: anchor.raw() - offset, line_shift })
            });
            Part { files: files.collect(), chunk }
        };
        KeptUnit { parts: chunks.into_iter().map(part).collect() }
    }
}

impl Part {
    pub fn position(&self, id: LocationId) -> Option<Position> {
        let location = self.chunk.location(id)?;
        let file = self.files[location.file as usize].as_ref()?;
        let offset = location.loc.raw() - file.base;
        let line = file.text.line_of(offset);
        Some(Position {
            path: file.path.clone(),
            physical_path: file.physical_path.clone(),
            line: line.wrapping_add(file.line_shift),
            column: offset - file.text.line_range(line).start as u32 + 1,
            file: file.text.clone(),
            offset,
        })
    }
}
