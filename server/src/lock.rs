//! Locking that outlasts a panic.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// Takes the lock even if a thread panicked while holding it. A bug in one match must not stop the others.
pub(crate) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
