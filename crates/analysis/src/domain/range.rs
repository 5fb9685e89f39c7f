//! Sets of integers: an interval, less one interval within it.
//!
//! The gap is what says `p != NULL` or `fd != -1`. The extremes of `i64` stand for the infinities.

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub(crate) struct Range {
    pub low: i64,
    pub high: i64,
    /// Strictly within the bounds, or else [`NO_GAP`].
    gap: (i64, i64),
}

const NO_GAP: (i64, i64) = (i64::MAX, i64::MIN);

impl Range {
    pub const ALL: Range = Range::between(i64::MIN, i64::MAX);
    pub const ZERO: Range = Range::only(0);
    pub const NONZERO: Range = Range { gap: (0, 0), ..Range::ALL };
    pub const NATURAL: Range = Range::between(0, i64::MAX);

    pub const fn between(low: i64, high: i64) -> Range {
        Range { low, high, gap: NO_GAP }
    }

    pub const fn only(value: i64) -> Range {
        Range::between(value, value)
    }

    pub fn outside(low: i64, high: i64) -> Option<Range> {
        Range::trimmed(i64::MIN, i64::MAX, (low, high))
    }

    #[inline]
    fn trimmed(mut low: i64, mut high: i64, mut gap: (i64, i64)) -> Option<Range> {
        if gap.0 <= low && low <= gap.1 {
            low = gap.1.checked_add(1)?;
        }
        if gap.0 <= high && high <= gap.1 {
            high = gap.0.checked_sub(1)?;
        }
        if gap.0 <= low || gap.1 >= high || gap.0 > gap.1 {
            gap = NO_GAP;
        }
        if low <= high { Some(Range { low, high, gap }) } else { None }
    }

    #[inline]
    pub fn constant(self) -> Option<i64> {
        if self.low == self.high { Some(self.low) } else { None }
    }

    #[inline]
    pub fn contains(self, value: i64) -> bool {
        self.low <= value && value <= self.high && !(self.gap.0 <= value && value <= self.gap.1)
    }

    /// Whether its bounds lie within those of the other.
    #[inline]
    pub fn fits(self, other: Range) -> bool {
        other.low <= self.low && self.high <= other.high
    }

    /// `None` if they have nothing in common. Of two gaps only one may remain.
    #[inline]
    pub fn intersection(self, other: Range) -> Option<Range> {
        let low = self.low.max(other.low);
        let high = self.high.min(other.high);
        if other.gap == NO_GAP {
            return Range::trimmed(low, high, self.gap);
        }
        if self.gap == NO_GAP {
            return Range::trimmed(low, high, other.gap);
        }
        let gaps_touch = self.gap.0 <= other.gap.1.saturating_add(1) && other.gap.0 <= self.gap.1.saturating_add(1);
        if gaps_touch {
            return Range::trimmed(low, high, (self.gap.0.min(other.gap.0), self.gap.1.max(other.gap.1)));
        }
        let first = Range::trimmed(low, high, self.gap)?;
        let second = Range::trimmed(first.low, first.high, other.gap)?;
        let prefers_own_gap = second.gap == NO_GAP || !self.contains(0) && second.contains(0);
        if prefers_own_gap { Range::trimmed(second.low, second.high, self.gap) } else { Some(second) }
    }

    /// Holds both, and perhaps more.
    pub fn union(self, other: Range) -> Range {
        let between = (self.high.min(other.high).saturating_add(1), self.low.max(other.low).saturating_sub(1));
        let is_gap = |&(first, last): &(i64, i64)| {
            let misses = |range: Range| range.intersection(Range::between(first, last)).is_none();
            first <= last && misses(self) && misses(other)
        };
        let lacks_zero = !self.contains(0) && !other.contains(0);
        let low = self.low.min(other.low);
        let high = self.high.max(other.high);
        let must_hold_zero = lacks_zero && low < 0 && 0 < high;
        let mut gaps = [between, self.gap, other.gap, (0, 0)].into_iter().filter(is_gap);
        let gap = gaps.find(|&(first, last)| !must_hold_zero || first <= 0 && 0 <= last);
        Range::trimmed(low, high, gap.unwrap_or(NO_GAP)).unwrap_or(Range::ALL)
    }

    #[inline]
    pub fn shifted(self, by: i64) -> Range {
        if by == 0 {
            return self;
        }
        if let Some(value) = self.constant() {
            return Range::only(value.wrapping_add(by));
        }
        let shift = |bound: i64| if bound == i64::MIN || bound == i64::MAX { bound } else { bound.saturating_add(by) };
        let gap = if self.gap == NO_GAP { NO_GAP } else { (shift(self.gap.0), shift(self.gap.1)) };
        Range::trimmed(shift(self.low), shift(self.high), gap).unwrap_or(Range::ALL)
    }

    pub fn scaled(self, by: i64) -> Range {
        let ends = [self.low.saturating_mul(by), self.high.saturating_mul(by)];
        let gap = if self.contains(0) || by == 0 { NO_GAP } else { (0, 0) };
        Range::trimmed(ends[0].min(ends[1]), ends[0].max(ends[1]), gap).unwrap_or(Range::ALL)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn small_ranges() -> impl Strategy<Value = Range> {
        let bounds = [-6i64..6, -6i64..6, -6i64..6, -6i64..6];
        bounds.prop_filter_map("empty", |[low, high, first, last]| Range::trimmed(low, high, (first, last)))
    }

    proptest! {
        #[test]
        fn no_operation_loses_a_member(a in small_ranges(), b in small_ranges(), by in -3i64..3) {
            for value in -6..6 {
                if a.contains(value) && b.contains(value) {
                    prop_assert!(a.intersection(b).is_some_and(|both| both.contains(value)));
                }
                if a.contains(value) {
                    prop_assert!(a.union(b).contains(value) && b.union(a).contains(value));
                    prop_assert!(a.shifted(by).contains(value + by) && a.scaled(by).contains(value * by));
                }
            }
        }

        #[test]
        fn an_intersection_is_empty_when_nothing_is_shared(a in small_ranges(), b in small_ranges()) {
            let shares = (-6..6).any(|value| a.contains(value) && b.contains(value));
            prop_assert_eq!(a.intersection(b).is_some(), shares);
        }

        #[test]
        fn zero_stays_excluded(a in small_ranges(), b in small_ranges()) {
            prop_assert!(a.contains(0) || b.contains(0) || !a.union(b).contains(0));
            prop_assert!(a.contains(0) || a.intersection(b).is_none_or(|both| !both.contains(0)));
        }
    }
}
