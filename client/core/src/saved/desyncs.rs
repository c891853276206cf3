//! Keeps the two worlds of a desync, for whoever looks for its cause.

use std::io;

use antfront_format::protocol::MatchCode;
use antfront_sim::World;

use crate::store::{Shelf, Store};

/// Past this, the oldest is deleted.
const MAX_KEPT: usize = 20;
/// A report is whole once it has the last.
const PARTS: [&str; 3] = ["client.snapshot", "server.snapshot", "difference.txt"];

/// Gives the place that they are in.
pub(super) fn save(
    store: &dyn Store,
    code: &MatchCode,
    ours: &World,
    servers: &World,
    difference: &str,
) -> io::Result<String> {
    let time = jiff::Timestamp::now().strftime("%Y-%m-%d_%H%M%S%.3f");
    let report = format!("{time}_{code}_tick-{}", servers.tick());
    let contents = [ours.snapshot(), servers.snapshot(), format!("{difference} (client, then server)\n").into_bytes()];
    for (part, bytes) in PARTS.into_iter().zip(contents) {
        store.write(Shelf::Desyncs, &format!("{report}/{part}"), &bytes)?;
    }
    delete_the_oldest(store);
    Ok(store.describe(Shelf::Desyncs, &report))
}

fn delete_the_oldest(store: &dyn Store) {
    let items = store.list(Shelf::Desyncs);
    let parts = items.iter().filter_map(|item| item.name.split_once('/'));
    let mut reports: Vec<_> = parts.filter(|(_, part)| *part == PARTS[2]).map(|(report, _)| report).collect();
    reports.sort();
    for report in reports.into_iter().rev().skip(MAX_KEPT) {
        for part in PARTS {
            store.remove(Shelf::Desyncs, &format!("{report}/{part}")).ok();
        }
    }
}
