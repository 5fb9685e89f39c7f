//! Completeness, size and alignment. Those of a tagged type are read from its tag, since it may be completed later.

use crate::kind::NodeFlags;
use crate::{Kind, Length, Type};

impl Type {
    /// Whether it is a complete object type. The error type counts as one.
    #[inline]
    pub fn is_complete(self) -> bool {
        match self.kind() {
            Kind::Void | Kind::Function(_) | Kind::Array(_, Length::Incomplete) => false,
            Kind::Record(tag) | Kind::Enum(tag) => tag.body().is_some(),
            _ => true,
        }
    }

    /// Whether its size is known only at run time: a VLA, or a GNU struct that holds one.
    pub fn has_variable_size(self) -> bool {
        match self.kind() {
            Kind::Array(element, length) => matches!(length, Length::Variable(_)) || element.has_variable_size(),
            Kind::Record(tag) => tag.body().is_some_and(|body| body.has_variable_size),
            _ => false,
        }
    }

    /// In bytes, if it is complete and its size is a constant.
    #[inline]
    pub fn size(self) -> Option<u64> {
        match self.kind() {
            Kind::Void | Kind::Function(_) | Kind::Array(_, Length::Incomplete | Length::Variable(_)) => None,
            Kind::Array(element, Length::Fixed(length)) => Some(element.size()?.saturating_mul(length)),
            Kind::Vector(element, count) => Some(element.size()? * u64::from(count).next_power_of_two()),
            Kind::Complex(part) => Some(part.size()? * 2),
            Kind::Record(tag) | Kind::Enum(tag) => {
                let size = tag.body().filter(|body| !body.has_variable_size)?.size;
                let node = self.node();
                let is_padded = node.flags.contains(NodeFlags::PADDED_ATOMIC) && size <= node.preferred_align.into();
                Some(if is_padded { size.next_power_of_two() } else { size })
            }
            _ => Some(self.node().size.into()),
        }
    }

    /// What `_Alignof` gives, and what a member gets. 1 for an incomplete struct.
    pub fn align(self) -> u32 {
        let node = self.node();
        if let Some(shift) = node.wrapping.align_shift {
            return 1 << shift;
        }
        let natural = match node.kind {
            Kind::Array(part, _) | Kind::Complex(part) => part.align(),
            Kind::Record(tag) | Kind::Enum(tag) => tag.body().map_or(1, |body| body.align),
            Kind::Vector(..) => {
                // The node holds the target's limit as a shift, since that may not fit a byte.
                let limit = 1 << node.align;
                self.size().unwrap_or(1).next_power_of_two().min(limit) as u32
            }
            _ => node.align.into(),
        };
        if node.wrapping.is_atomic
            && let Some(size @ (1 | 2 | 4 | 8 | 16)) = self.size()
        {
            // An atomic node's preferred alignment is the most that the target raises it to.
            let limit = u32::from(node.preferred_align);
            if node.flags.contains(NodeFlags::PADDED_ATOMIC) {
                return if size as u32 <= limit { size as u32 } else { natural };
            }
            let raised = (size as u32).min(limit);
            return natural.max(raised);
        }
        natural
    }

    /// What `__alignof__` gives.
    pub fn preferred_align(self) -> u32 {
        let node = self.node();
        if node.wrapping.align_shift.is_some() || node.wrapping.is_atomic {
            return self.align();
        }
        match node.kind {
            Kind::Array(part, _) | Kind::Complex(part) => part.preferred_align(),
            Kind::Integer(_) | Kind::Float(..) => node.preferred_align.into(),
            _ => self.align(),
        }
    }

    /// Whether an `aligned` attribute set its alignment.
    pub fn has_explicit_align(self) -> bool {
        self.node().wrapping.align_shift.is_some()
    }
}
