//! A server outlives whatever a player says, in the lobby and in a match: requests, commands in the chat, and datagrams.
#![no_main]

use antfront_format::codec;
use antfront_format::protocol::{Audience, ClientMessage, Request};
use antfront_fuzz::Table;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let mut table = Table::default();
    for (&kind, rest) in data.split(|&byte| byte == 0xfe).take(24).filter_map(<[u8]>::split_first) {
        let (now, peer) = (table.now, table.peer);
        let request = |request| codec::encode(&ClientMessage::Request(request));
        let text = format!("/{}", String::from_utf8_lossy(rest));
        match kind % 5 {
            0 => table.host.handle_frame(now, peer, rest),
            1 => table.host.handle_frame(now, peer, &[&request(Request::Resign)[..1], rest].concat()),
            2 => table.host.handle_frame(now, peer, &request(Request::Chat { text, audience: Audience::All })),
            3 => table.client.request(Request::Ready(true)),
            _ => {
                let game = table.client.view(now).game.as_ref().map_or(0, |game| game.id as u16);
                table.host.handle_datagram(now, peer, &[&codec::encode(&game), rest].concat());
            }
        }
        table.turn(|_| {});
    }
    table.host.hub().front_page();
});
