//! Hands out copies that others may keep, and writes the next into one that they have let go.

use std::sync::Arc;

/// A reader that holds on to more than this costs an allocation for each further copy.
const MAX_SPARES: usize = 8;

pub struct Spares<T>(Vec<Arc<T>>);

impl<T> Default for Spares<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Clone> Spares<T> {
    /// A copy of `original`. It allocates nothing once there is a spare whose `clone_from` has the room.
    pub fn copy(&mut self, original: &T) -> Arc<T> {
        for shared in &mut self.0 {
            if let Some(spare) = Arc::get_mut(shared) {
                spare.clone_from(original);
                return Arc::clone(shared);
            }
        }
        self.add(original.clone())
    }
}

impl<T> Spares<T> {
    /// Puts `value` in a spare's place.
    pub(crate) fn share(&mut self, value: T) -> Arc<T> {
        for shared in &mut self.0 {
            if let Some(spare) = Arc::get_mut(shared) {
                *spare = value;
                return Arc::clone(shared);
            }
        }
        self.add(value)
    }

    fn add(&mut self, value: T) -> Arc<T> {
        if self.0.len() == MAX_SPARES {
            self.0.remove(0);
        }
        let shared = Arc::new(value);
        self.0.push(Arc::clone(&shared));
        shared
    }

    /// Those that nobody else holds.
    pub(crate) fn free(&mut self) -> impl Iterator<Item = &mut T> {
        self.0.iter_mut().filter_map(Arc::get_mut)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_copy_is_written_over_only_once_it_has_been_let_go() {
        let mut spares = Spares::default();
        let (first, second) = (spares.copy(&1), spares.copy(&2));
        let place = Arc::as_ptr(&first);
        drop(first);
        let third = spares.copy(&3);
        assert_eq!((*second, *third, Arc::as_ptr(&third)), (2, 3, place));
    }
}
