//! Kept code as text.

use std::cell::OnceCell;

use ctyck_emit::{Listing, listings};
use ctyck_ir::{KeptUnit, Tables};
use ctyck_lower::remove_annotations;

/// The functions of a unit as `--emit=tac` prints them. Each is printed when it is first asked for.
pub struct Listings {
    unit: KeptUnit,
    /// Of each of the unit's functions, with those nested in it.
    printed: Vec<OnceCell<Vec<Listing>>>,
}

impl Listings {
    pub fn new(unit: KeptUnit) -> Listings {
        let count = unit.parts.iter().map(|part| part.chunk.functions.len()).sum();
        Listings { printed: vec![OnceCell::new(); count], unit }
    }

    /// The lines of the first function that is printed under this name.
    pub fn lines(&self, name: &str) -> Option<&[String]> {
        let chunks = self.unit.parts.iter().map(|part| &*part.chunk);
        let functions = chunks.flat_map(|chunk| chunk.functions.iter().map(move |code| (chunk, code)));
        for ((chunk, code), printed) in functions.zip(&self.printed) {
            // A nested function gets its name only when it is printed.
            let may_match = code.routines.len() > 1 || chunk.name(code.routines[0].symbol).as_str() == name;
            if !may_match {
                continue;
            }
            let printed = printed.get_or_init(|| {
                let mut code = code.clone();
                remove_annotations(&mut code, chunk);
                listings(&code, chunk)
            });
            if let Some(listing) = printed.iter().find(|listing| listing.name == name) {
                return Some(&listing.lines);
            }
        }
        None
    }
}
