//! Member paths: the members and elements that the source named, where an instruction has only a byte offset.

use std::num::NonZeroU32;

use crate::{Code, Form, Live, Operand};

/// The last step of a path, as an index into [`Code::paths`].
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct PathId(NonZeroU32);

impl PathId {
    #[inline]
    pub fn from_index(index: usize) -> PathId {
        PathId(NonZeroU32::MIN.saturating_add(index as u32))
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

/// A path stays within one object: `p->next->key` is two loads, with a path of one step each.
#[derive(Clone, Copy)]
pub struct PathStep<F: Form = Live> {
    pub previous: Option<PathId>,
    pub selector: Selector<F>,
}

#[derive(Clone, Copy)]
pub enum Selector<F: Form = Live> {
    /// A direct member. Each anonymous member on the way is a step of its own.
    Member { record: F::Type, member: F::Member },
    /// A subscript, not yet scaled.
    Element(Operand),
}

impl<F: Form> Code<F> {
    #[inline]
    pub fn add_path(&mut self, previous: Option<PathId>, selector: Selector<F>) -> PathId {
        self.paths.push(PathStep { previous, selector });
        PathId::from_index(self.paths.len() - 1)
    }

    /// In the order of the source.
    pub fn selectors(&self, path: PathId) -> Vec<Selector<F>> {
        let backwards = std::iter::successors(Some(path), |step| self.paths[step.index()].previous);
        let mut selectors: Vec<_> = backwards.map(|step| self.paths[step.index()].selector).collect();
        selectors.reverse();
        selectors
    }
}
