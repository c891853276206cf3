//! A client outlives a server that lies: any one of a real match's messages is edited on its way.
#![no_main]

use antfront_format::protocol::Request;
use antfront_fuzz::{Table, edited};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&chosen, edits)) = data.split_first() else { return };
    let (mut table, mut count) = (Table::default(), 0);
    for turn in 0..40 {
        match turn {
            0 => table.client.request(Request::Ready(true)),
            35 => table.client.request(Request::Resign),
            _ => {}
        }
        table.turn(|bytes| {
            if count == chosen % 48 {
                *bytes = edited(bytes, edits);
            }
            count = count.saturating_add(1);
        });
    }
});
