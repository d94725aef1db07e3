//! Waiting in turn, first come first served: for a connection, or for a key such as a branch.

use std::{cell::RefCell, collections::HashMap, rc::Rc, sync::Arc};
use tokio::sync::OwnedSemaphorePermit;

/// More than will ever be held at once.
const ALL: u32 = 1 << 24;

#[derive(Clone)]
pub struct Semaphore(Arc<tokio::sync::Semaphore>);

/// Given back when dropped.
pub struct Permit {
    _held: Option<OwnedSemaphorePermit>,
}

impl Semaphore {
    pub fn new(permits: u64) -> Self {
        Self(Arc::new(tokio::sync::Semaphore::new(permits.min(ALL.into()) as usize)))
    }

    pub async fn acquire(&self) -> Permit {
        self.acquire_many(1).await
    }

    async fn acquire_many(&self, count: u32) -> Permit {
        // It fails only once closed, and nothing closes it.
        Permit { _held: self.0.clone().acquire_many_owned(count).await.ok() }
    }
}

/// A lock for each key, kept only while somebody holds it or waits for it.
#[derive(Clone, Default)]
pub struct KeyedMutex(Rc<RefCell<HashMap<u64, (Semaphore, usize)>>>);

/// Unlocks when dropped.
pub struct KeyGuard {
    mutex: KeyedMutex,
    key: u64,
    _permit: Option<Permit>,
}

impl KeyedMutex {
    pub async fn lock(&self, key: u64) -> KeyGuard {
        self.take(key, ALL).await
    }

    /// Keeps out [`Self::lock`], but not the others that share the key.
    pub async fn share(&self, key: u64) -> KeyGuard {
        self.take(key, 1).await
    }

    /// Whether anybody holds it or waits for it.
    pub fn is_locked(&self, key: u64) -> bool {
        self.0.borrow().contains_key(&key)
    }

    async fn take(&self, key: u64, permits: u32) -> KeyGuard {
        let semaphore = {
            let mut locks = self.0.borrow_mut();
            let (semaphore, users) = locks.entry(key).or_insert_with(|| (Semaphore::new(ALL.into()), 0));
            *users += 1;
            semaphore.clone()
        };
        // Made before the wait, so that a call that is cancelled meanwhile is counted out too.
        let mut guard = KeyGuard { mutex: self.clone(), key, _permit: None };
        guard._permit = Some(semaphore.acquire_many(permits).await);
        guard
    }
}

impl Drop for KeyGuard {
    fn drop(&mut self) {
        let mut locks = self.mutex.0.borrow_mut();
        match locks.get_mut(&self.key) {
            Some((_, users @ 2..)) => *users -= 1,
            _ => drop(locks.remove(&self.key)),
        }
    }
}
