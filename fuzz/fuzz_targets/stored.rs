//! The JSON files of a server and of a player: each is refused, or a match is played with it.
#![no_main]

use std::sync::Arc;

use antfront_client_core::store::{self, Shelf, Store};
use antfront_client_core::{Label, Medals, unfinished_match};
use antfront_format::json_file::JsonFile;
use antfront_format::protocol::Request;
use antfront_fuzz::{Table, edited};
use antfront_server_core::{Bans, HubWrite, MemoryStore, Write};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let home = Arc::new(store::MemoryStore::default());
    home.write(Shelf::Settings, "medals.json", data).unwrap();
    home.write(Shelf::Labels, "label.json", data).unwrap();
    std::hint::black_box((Medals::read(&*home).ok(), Label::read(&*home, "label.json").map(|label| label.link()).ok()));

    let mut first = Table::new(MemoryStore::default(), home.clone());
    first.client.request(Request::Ready(true));
    (0..3).for_each(|_| first.turn(|_| {}));
    let mut disk = first.disk.clone();
    if let Ok(bans) = Bans::from_json(data) {
        disk.apply(Write::Hub(HubWrite::Bans(bans)));
    }
    for saved in disk.saved.values_mut() {
        if let Ok(other) = serde_json::from_slice(&edited(&serde_json::to_vec(saved).unwrap(), data)) {
            *saved = other;
        }
    }
    disk.parked.extend(serde_json::from_slice(data).map(|parked| (parked, 0)));
    let shelf = [Shelf::Settings, Shelf::KnownServers, Shelf::Seats][data.len() % 3];
    for item in home.list(shelf) {
        let sound = home.read(shelf, &item.name, u64::MAX).unwrap().unwrap();
        home.write(shelf, &item.name, &edited(&sound, data)).unwrap();
    }
    drop(first);
    unfinished_match(&*home);
    Table::new(disk, home).turn(|_| {});
});
