//! Everything that comes from a peer, piece by piece.
#![no_main]

use antfront_format::protocol::{self, FrameReader, FrontPage, Greeting, Packet};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    protocol::decode_client_message(data).ok();
    protocol::decode_server_message(data).ok();
    protocol::decode_client_datagram(data).ok();
    protocol::decode_server_datagram(data).ok();
    Greeting::decode(data).ok();
    if let Ok(packet) = Packet::decode(data) {
        assert_eq!(packet.encode(), data);
    }
    if let Ok(page) = FrontPage::read(data) {
        assert!(!(page.name + &page.welcome.replace('\n', "")).contains(char::is_control));
    }

    let mut frames = FrameReader::new(protocol::MAX_CLIENT_FRAME_BYTES);
    for piece in data.chunks(7) {
        frames.push(piece);
        while let Ok(Some(frame)) = frames.pop() {
            assert!(frame.len() <= protocol::MAX_CLIENT_FRAME_BYTES);
        }
    }
});
