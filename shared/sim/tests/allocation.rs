//! A steady tick allocates nothing. This is a program of its own, because it replaces the allocator.
#![allow(unsafe_code, reason = "an allocator cannot be written without it")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use antfront_sim::{Caste, TickInputs, scenario};

struct Counting;

thread_local! {
    static ALLOCATIONS: Cell<u64> = const { Cell::new(0) };
}

// SAFETY: every call is passed on to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { System.dealloc(block, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[test]
fn a_steady_tick_allocates_nothing_nor_does_its_hash_or_its_copy() {
    for mut world in [scenario::melee(3000, &Caste::ALL), scenario::siege(2000)] {
        let mut copy = world.clone();
        let mut allocations_in = |ticks: u32| {
            let before = ALLOCATIONS.get();
            for tick in 0..ticks {
                world.step(&TickInputs::default());
                copy.clone_from(&world);
                assert!(tick % 30 > 0 || copy.hash() == world.hash());
            }
            ALLOCATIONS.get() - before
        };
        assert!(allocations_in(600) > 0);
        assert_eq!(allocations_in(60), 0);
    }
}
