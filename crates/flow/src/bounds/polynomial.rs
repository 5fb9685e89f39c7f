//! Integer values as polynomials over unknowns.

use ctyck_ir::BinaryOp;
use ctyck_scope::{BitField, Type};
use ctyck_source::Name;

use rustc_hash::FxHashMap;

/// A larger polynomial becomes an unknown of its own.
const MAX_TERMS: usize = 16;
const MAX_DEGREE: usize = 6;

/// A polynomial without a constant term, by its number, plus a constant. Equal polynomials have one number.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub(super) struct Sum {
    variable: u32,
    constant: i64,
}

impl Sum {
    pub const fn constant(constant: i64) -> Sum {
        Sum { variable: 0, constant }
    }

    pub fn as_constant(self) -> Option<i64> {
        self.minus(Sum::constant(0))
    }

    /// The difference, if it is a constant.
    pub fn minus(self, other: Sum) -> Option<i64> {
        self.constant.checked_sub(other.constant).filter(|_| self.variable == other.variable)
    }

    pub fn plus(self, constant: i64) -> Option<Sum> {
        Some(Sum { constant: self.constant.checked_add(constant)?, ..self })
    }
}

/// Sorted products of unknowns, each with its factor.
type Terms = Vec<(Vec<u32>, i64)>;

/// What makes two unknowns the same. A `u32` is a state of memory.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum ValueKey {
    Operation(BinaryOp, Sum, Sum, Type),
    Load(Sum, Sum, Type, Option<BitField>, u32),
    Global(Name, u32),
    InMemory(usize, u32),
}

#[derive(Default)]
pub(super) struct Polynomials {
    count: u32,
    numbers: FxHashMap<Terms, u32>,
    /// A number that is not here stands for a single unknown.
    terms: FxHashMap<u32, Terms>,
    keys: FxHashMap<ValueKey, Sum>,
}

impl Polynomials {
    #[inline]
    pub fn unknown(&mut self) -> Sum {
        self.count += 1;
        Sum { variable: self.count, constant: 0 }
    }

    pub fn unknown_for(&mut self, key: ValueKey) -> Sum {
        let fresh = self.unknown();
        *self.keys.entry(key).or_insert(fresh)
    }

    /// `left + factor * right`. `None` if a number overflows, or the result is too large.
    pub fn add(&mut self, left: Sum, factor: i64, right: Sum) -> Option<Sum> {
        if let Some(constant) = right.as_constant() {
            return left.plus(constant.checked_mul(factor)?);
        }
        let mut terms = self.terms_of(left);
        for (product, count) in self.terms_of(right) {
            terms.push((product, count.checked_mul(factor)?));
        }
        self.intern(terms)
    }

    pub fn multiply(&mut self, left: Sum, right: Sum) -> Option<Sum> {
        let mut terms = Vec::new();
        let right = self.terms_of(right);
        for (a, m) in self.terms_of(left) {
            for (b, n) in &right {
                let mut product = [a.as_slice(), b].concat();
                product.sort_unstable();
                terms.push((product, m.checked_mul(*n)?));
            }
        }
        self.intern(terms)
    }

    fn terms_of(&self, sum: Sum) -> Terms {
        let mut terms = match sum.variable {
            0 => Vec::new(),
            number => self.terms.get(&number).cloned().unwrap_or_else(|| vec![(vec![number], 1)]),
        };
        terms.push((Vec::new(), sum.constant));
        terms
    }

    fn intern(&mut self, mut unsorted: Terms) -> Option<Sum> {
        unsorted.sort_unstable();
        let mut terms = Terms::new();
        let mut constant = 0;
        for like in unsorted.chunk_by(|a, b| a.0 == b.0) {
            match (like[0].0.as_slice(), like.iter().try_fold(0i64, |sum, term| sum.checked_add(term.1))?) {
                ([], sum) => constant = sum,
                (_, 0) => {}
                (product, _) if product.len() > MAX_DEGREE => return None,
                (product, factor) => terms.push((product.to_vec(), factor)),
            }
        }
        let variable = match terms.as_slice() {
            [] => 0,
            [(product, 1)] if product.len() == 1 => product[0],
            _ if terms.len() > MAX_TERMS => return None,
            _ => {
                let fresh = self.unknown().variable;
                let number = *self.numbers.entry(terms.clone()).or_insert(fresh);
                self.terms.insert(number, terms);
                number
            }
        };
        Some(Sum { variable, constant })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn equal_polynomials_differ_by_a_constant() -> Result<(), ()> {
        let mut all = Polynomials::default();
        let n = all.unknown();
        let m = all.unknown();
        let sum = all.add(n, 1, m).ok_or(())?;
        let difference = all.add(n, -1, m).ok_or(())?;
        let product = all.multiply(sum, difference).ok_or(())?;
        let [nn, mm] = [n, m].map(|it| all.multiply(it, it).unwrap());
        assert_eq!(all.add(nn.plus(3).ok_or(())?, -1, mm).ok_or(())?.minus(product), Some(3));
        assert_eq!(all.add(sum, -1, m), Some(n));
        assert_eq!(sum.minus(n), None);
        Ok(())
    }

    #[test]
    fn overflow_gives_no_result() {
        let mut all = Polynomials::default();
        let n = all.unknown();
        let huge = all.multiply(n, Sum::constant(i64::MAX)).unwrap();
        assert_eq!(all.add(huge, 1, n), None);
    }
}
