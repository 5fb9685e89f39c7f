//! The types of clang's blocks.
//!
//! A block is called, passed and compared as a pointer to a function is, but the two never mix. So its type is a
//! pointer to a function in an address space of its own, which no source can name.

use ctyck_source::names::BLOCK_SPACE;

use crate::{Type, Types};

impl Types {
    pub fn block(&mut self, function: Type) -> Type {
        let function = self.in_address_space(function, BLOCK_SPACE);
        self.pointer(function)
    }
}

impl Type {
    pub fn is_block(self) -> bool {
        self.pointee().is_some_and(Type::is_body_of_block)
    }

    /// Whether it is what a block points to.
    pub fn is_body_of_block(self) -> bool {
        self.address_space() == Some(BLOCK_SPACE)
    }
}
