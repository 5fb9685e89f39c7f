//! pthreads, and C's `<threads.h>`.

use super::Behavior::*;
use super::Parameter::*;
use super::{Model, model};

pub(super) const MODELS: &[Model] = &[
    model(&["pthread_mutex_lock", "pthread_spin_lock", "pthread_rwlock_wrlock", "mtx_lock"], &[Plain], Lock),
    model(&["pthread_mutex_trylock", "pthread_mutex_timedlock", "pthread_spin_trylock"], &[Plain], TryLock),
    model(&["pthread_rwlock_trywrlock", "pthread_rwlock_timedwrlock"], &[Plain], TryLock),
    model(&["pthread_mutex_unlock", "pthread_spin_unlock", "pthread_rwlock_unlock", "mtx_unlock"], &[Plain], Unlock),
    model(&["pthread_mutex_init", "pthread_spin_init", "pthread_rwlock_init", "mtx_init"], &[Output], ResetLock),
    model(&["pthread_mutex_destroy", "pthread_spin_destroy", "pthread_rwlock_destroy"], &[Plain], ResetLock),
    // These may leave the lock held, and a reader may hold it several times.
    model(&["pthread_rwlock_rdlock", "pthread_rwlock_tryrdlock", "pthread_rwlock_timedrdlock"], &[Plain], ResetLock),
    model(&["mtx_trylock", "mtx_timedlock", "mtx_destroy"], &[Plain], ResetLock),
    model(&["pthread_cond_init", "pthread_attr_init", "pthread_mutexattr_init", "sem_init"], &[Output], Any),
    model(&["pthread_cond_destroy", "pthread_cond_signal", "pthread_cond_broadcast", "sem_post"], &[Plain], Any),
    model(&["pthread_cond_wait", "pthread_cond_timedwait", "cnd_wait", "sem_wait"], &[Plain], RunsOtherCode),
    model(&["pthread_join", "thrd_join"], &[Plain, OptionalOutput], RunsOtherCode),
    model(&["pthread_create"], &[Output, Plain, Plain, Kept], StartThread { routine: 2 }),
    model(&["thrd_create"], &[Output, Plain, Kept], StartThread { routine: 1 }),
    model(&["pthread_self", "pthread_equal", "pthread_detach"], &[], Any),
];
