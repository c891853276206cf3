//! Everything that comes from a peer, or is pasted in.
#![no_main]

use antfront_format::protocol::{self, FrameReader, Greeting, Invite};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    protocol::decode_client_message(data).ok();
    protocol::decode_server_message(data).ok();
    protocol::decode_client_datagram(data).ok();
    protocol::decode_server_datagram(data).ok();
    Greeting::decode(data).ok();

    let mut frames = FrameReader::new(protocol::MAX_CLIENT_FRAME_BYTES);
    for piece in data.chunks(7) {
        frames.push(piece);
        while let Ok(Some(frame)) = frames.pop() {
            assert!(frame.len() <= protocol::MAX_CLIENT_FRAME_BYTES);
        }
    }

    let text = String::from_utf8_lossy(data);
    assert!(!(protocol::clean_name(&text) + &protocol::clean_chat(&text)).contains(char::is_control));
    if let Ok(invite) = text.parse::<Invite>() {
        assert_eq!(invite.to_string().parse(), Ok(invite));
    }
});
