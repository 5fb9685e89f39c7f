//! Locks, and the `va_list`s that must be ended as a lock must be released.

use super::apply::Instance;
use super::{Condition, Engine};
use crate::domain::{Definition, Lock, LockState, SiteId, State, Traits, Value};
use crate::fault::{Fault, FaultKind, Subject};
use crate::models::Behavior;
use crate::summary::{Case, InnerSite, Site};

/// What the function does with locks on any of its paths.
#[derive(Default)]
pub(super) struct LockHistory {
    /// The locks that it both takes and releases.
    balanced: Vec<Value>,
    /// How it returns with each lock that it took.
    exits: Vec<LockAtExit>,
    pub released_for_callees: Vec<InnerSite>,
    pub releases_other_lock: bool,
}

#[derive(PartialEq)]
struct LockAtExit {
    address: Value,
    /// Where it was taken, if it is still held.
    held_from: Option<Site>,
    position: u32,
    result: Option<Value>,
}

/// Unknown code may take or release any lock.
fn has_run_only_known_code(state: &State) -> bool {
    state.changed_classes() != u64::MAX
}

impl<'a> Engine<'_, 'a> {
    pub(super) fn operate_lock(&mut self, state: &mut State, behavior: Behavior, address: Value) -> Option<Value> {
        let is_local = matches!(self.domain.symbols[address.symbol].definition, Definition::Local(_));
        match behavior {
            Behavior::StartArguments | Behavior::EndArguments => {
                state.locks.retain(|lock| lock.address != address);
                self.domain.forget(state, address);
                if behavior == Behavior::StartArguments && is_local {
                    self.set_lock(state, address, LockState::Held, LockState::Free).is_argument_list = true;
                    self.note_cause(state);
                }
                return None;
            }
            Behavior::ResetLock => {
                if state.lock(address).is_some() || !is_local {
                    self.set_lock(state, address, LockState::Unknown, LockState::Unknown);
                }
                return None;
            }
            _ => {}
        }
        if self.dereference(state, address) {
            self.domain.synchronize(state);
            match behavior {
                Behavior::Unlock => self.unlock(state, address),
                Behavior::Lock => self.lock(state, address),
                _ => _ = self.set_lock(state, address, LockState::Held, LockState::Unknown),
            }
        }
        Some(Value::ZERO)
    }

    /// `needs` is what it must have been, if this is the function's first operation on it.
    fn set_lock<'s>(&mut self, state: &'s mut State, address: Value, new: LockState, needs: LockState) -> &'s mut Lock {
        let site = self.site_id();
        let lock = Lock {
            address,
            state: new,
            site,
            needs,
            first_operation: site,
            is_need_certain: true,
            is_certain: true,
            is_argument_list: false,
        };
        let index = state.locks.iter().position(|known| known.address == address).unwrap_or(state.locks.len());
        match state.locks.get_mut(index) {
            Some(known) => *known = Lock { state: new, site, is_certain: true, is_argument_list: false, ..*known },
            None => state.locks.push(lock),
        }
        &mut state.locks[index]
    }

    fn lock(&mut self, state: &mut State, address: Value) {
        if let Some(&Lock { state: LockState::Held, is_certain: true, site, .. }) = state.lock(address) {
            return self.fault(state, FaultKind::LockedTwice, Some(site));
        }
        let is_first_certain = has_run_only_known_code(state);
        let is_new = state.lock(address).is_none();
        let lock = self.set_lock(state, address, LockState::Held, LockState::Free);
        if is_new {
            lock.is_need_certain = is_first_certain;
        }
        self.note_cause(state);
    }

    fn unlock(&mut self, state: &mut State, address: Value) {
        match state.lock(address).copied() {
            Some(Lock { state: LockState::Free, is_certain: true, site, .. }) => {
                return self.fault(state, FaultKind::UnlockedTwice, Some(site));
            }
            Some(Lock { state: LockState::Held, site, .. }) => {
                self.note_release(site);
                if !self.locks.balanced.contains(&address) {
                    self.locks.balanced.push(address);
                }
            }
            Some(_) => {}
            None => {
                let is_certain = has_run_only_known_code(state);
                if !self.lose_locks_like(state, Some(address)) && is_certain {
                    self.fault(state, FaultKind::UnlockedUnheld, None);
                }
                self.locks.releases_other_lock |= !self.domain.symbols.has(address.symbol, Traits::INPUT);
                self.set_lock(state, address, LockState::Free, LockState::Held).is_need_certain = is_certain;
                return;
            }
        }
        self.set_lock(state, address, LockState::Free, LockState::Held);
    }

    fn note_release(&mut self, taken_at: SiteId) {
        if let Some(inner) = self.sites.get(taken_at).inner
            && !self.locks.released_for_callees.contains(&inner)
        {
            self.locks.released_for_callees.push(inner);
        }
    }

    /// A lock that is released under a new name may be one that is held under an old one. Returns whether any is.
    fn lose_locks_like(&mut self, state: &mut State, address: Option<Value>) -> bool {
        let mut has_lost = false;
        for index in 0..state.locks.len() {
            let lock = state.locks[index];
            let is_object = |value: Value| self.domain.symbols.has(value.symbol, Traits::OBJECT);
            let may_be_it = address.is_none_or(|address| !is_object(address) || !is_object(lock.address));
            if lock.state == LockState::Held && !lock.is_argument_list && may_be_it {
                state.locks[index].state = LockState::Unknown;
                self.note_release(lock.site);
                has_lost = true;
            }
        }
        has_lost
    }

    pub(super) fn apply_locks(&mut self, state: &mut State, instance: &Instance<'a>, case: &Case) {
        if instance.summary.releases_other_lock {
            self.lose_locks_like(state, None);
        }
        for lock in &case.locks {
            let address = instance.value(lock.address);
            self.focus = instance.focus(lock.address.symbol, lock.first_operation);
            if !lock.is_need_certain
                && let Some(own) = state.locks.iter_mut().find(|own| own.address == address)
            {
                own.is_certain = false;
            }
            match lock.needs {
                LockState::Free if lock.state == LockState::Free => self.take_briefly(state, address),
                LockState::Free => self.lock(state, address),
                LockState::Held => self.unlock(state, address),
                LockState::Unknown => {}
            }
            let own = state.lock(address).copied();
            if lock.is_balanced() || own.is_some_and(|own| own.state == lock.state) && lock.first_operation == lock.site
            {
                continue;
            }
            if let Some(own) = own.filter(|own| own.state == LockState::Held) {
                self.note_release(own.site);
            }
            self.focus = instance.focus(lock.address.symbol, lock.site);
            self.set_lock(state, address, lock.state, LockState::Unknown);
        }
    }

    /// A callee takes the lock and releases it again.
    fn take_briefly(&mut self, state: &mut State, address: Value) {
        match state.lock(address).copied() {
            Some(Lock { state: LockState::Held, is_certain: true, site, .. }) => {
                self.fault(state, FaultKind::LockedTwice, Some(site));
            }
            None if has_run_only_known_code(state) => {
                _ = self.set_lock(state, address, LockState::Free, LockState::Free)
            }
            _ => {}
        }
    }

    pub(super) fn check_locks_at_exit(&mut self, state: &mut State, result: Option<Value>) {
        let result = result.map(|result| self.domain.constant(state, result).map_or(result, Value::constant));
        for index in 0..state.locks.len() {
            let lock = state.locks[index];
            if lock.needs == LockState::Held || lock.state == LockState::Unknown {
                continue;
            }
            let held_from = if lock.state == LockState::Held { Some(self.sites.get(lock.site)) } else { None };
            let exit = LockAtExit { address: lock.address, held_from, position: self.position, result };
            if !self.locks.exits.contains(&exit) {
                self.locks.exits.push(exit);
            }
            if held_from.is_some() {
                let kind = if lock.is_argument_list { FaultKind::ArgumentListLeak } else { FaultKind::HeldAtExit };
                let site = Site::at(self.position);
                state.node =
                    self.trail.fault(state.node, Fault { kind, site, subject: Subject::default(), origin: held_from });
            }
        }
        state
            .locks
            .retain(|lock| !lock.is_argument_list && self.domain.symbols.has(lock.address.symbol, Traits::INPUT));
    }

    pub(super) fn condition_of(&self, fault: &Fault) -> Condition {
        match fault.kind {
            FaultKind::LockedTwice | FaultKind::UnlockedTwice => Condition::NoMutexIsRecursive,
            FaultKind::UnlockedUnheld => Condition::IsThreadRoutine,
            FaultKind::HeldAtExit => {
                let exits = &self.locks.exits;
                let held =
                    exits.iter().find(|exit| exit.held_from == fault.origin && exit.position == fault.site.position);
                let Some(held) = held.filter(|held| self.locks.balanced.contains(&held.address)) else {
                    return Condition::IsThreadRoutine;
                };
                let mut released = exits.iter().filter(|exit| exit.address == held.address && exit.held_from.is_none());
                let is_failure = held.result.and_then(Value::as_constant).is_some_and(|result| result < 0);
                let is_told_by_result = !is_failure && released.all(|exit| exit.result != held.result);
                Condition::NoCallerReleases { is_told_by_result }
            }
            _ => Condition::Always,
        }
    }
}
