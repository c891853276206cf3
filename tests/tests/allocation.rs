//! A steady tick allocates nothing. This is a program of its own, because it replaces the allocator.
#![allow(unsafe_code, reason = "an allocator cannot be written without it")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::sync::Arc;
use std::time::{Duration, Instant};

use antfront_client_core::{Driver, JoinOptions, Output, Transport};
use antfront_format::protocol::Hex;
use antfront_server_core::{Host, HostOutput, HostSettings, MemoryStore, Origin, Surroundings};
use antfront_sim::{Caste, TICKS_PER_SECOND, TickInputs, scenario};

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

/// Once a second a client also checks a hash and stores a piece of its replay, which is no steady tick.
#[test]
fn a_clients_steady_tick_allocates_nothing_from_the_datagram_to_the_windows_copy() {
    let began = Instant::now();
    let settings = HostSettings { players: 2, seed: Some(1), ..HostSettings::default() };
    let mut host =
        Host::new(settings, &MemoryStore::default(), Surroundings { now: began, unix_seconds: 0, entropy: 1 });
    let mut clients = ["Ada", "Bo"].map(|name| {
        let options = JoinOptions { ready: true, ..JoinOptions::new("localhost".parse().unwrap(), name) };
        let store = Arc::new(antfront_client_core::store::MemoryStore::default());
        (Driver::unpinned(began, options, store), host.connect(began, Origin::local()).unwrap())
    });
    let mut shown = clients[0].0.view(began);
    let mut allocations_by_tick = vec![0; 40 * TICKS_PER_SECOND as usize];

    for now in (0..7000).map(|step| began + Duration::from_millis(5) * step) {
        host.poll(now, &mut MemoryStore::default());
        let outputs: Vec<_> = std::iter::from_fn(|| host.next_output()).collect();
        for (index, (driver, peer)) in clients.iter_mut().enumerate() {
            let (before, mut by_the_host) = (ALLOCATIONS.get(), 0);
            for output in &outputs {
                match output {
                    HostOutput::Frame(to, bytes) if to == peer => driver.handle_frame(now, bytes),
                    HostOutput::Datagram(to, bytes) if to == peer => driver.handle_datagram(now, bytes),
                    _ => {}
                }
            }
            driver.poll(now);
            while let Some(output) = driver.next_output() {
                let before = ALLOCATIONS.get();
                match output {
                    Output::Dial(_) => driver.handle_connected(now, Hex([0; 16]), Transport::Local),
                    Output::Frame(bytes) => host.handle_frame(now, *peer, bytes),
                    Output::Datagram(bytes) => host.handle_datagram(now, *peer, bytes),
                    Output::HangUp | Output::Event(_) => {}
                }
                by_the_host += ALLOCATIONS.get() - before;
            }
            if index == 0 {
                shown = driver.view(now);
                let tick = shown.game.as_ref().map_or(0, |game| game.world.tick());
                allocations_by_tick[tick as usize] += ALLOCATIONS.get() - before - by_the_host;
            }
        }
    }

    assert!(shown.game.as_ref().unwrap().world.tick() > 34 * TICKS_PER_SECOND);
    let seconds: Vec<_> = allocations_by_tick.chunks(TICKS_PER_SECOND as usize).skip(30).take(4).collect();
    assert!(seconds.iter().all(|second| second[0] > 0), "the count misses what it should see: {seconds:?}");
    assert!(seconds.iter().all(|second| second[5..25] == [0; 20]), "{seconds:?}");
}
