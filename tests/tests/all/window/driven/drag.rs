//! Drops a file on a window as a file manager does, by the XDND protocol.

use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use antfront_tests::programs::eventually;
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    ClientMessageEvent, ConnectionExt, EventMask, PropMode, SELECTION_NOTIFY_EVENT, SelectionNotifyEvent,
    SelectionRequestEvent, WindowClass,
};
use x11rb::wrapper::ConnectionExt as _;
use x11rb::{COPY_DEPTH_FROM_PARENT, COPY_FROM_PARENT, CURRENT_TIME};

const XDND_VERSION: u32 = 5;

pub fn drop_file(display: &str, target: u32, file: &Path) {
    let (x, screen) = x11rb::connect(Some(display)).unwrap();
    let (source, root) = (x.generate_id().unwrap(), x.setup().roots[screen].root);
    let (depth, class) = (COPY_DEPTH_FROM_PARENT, WindowClass::INPUT_ONLY);
    x.create_window(depth, source, root, 0, 0, 1, 1, 0, class, COPY_FROM_PARENT, &Default::default()).unwrap();
    let atom = |name: &str| x.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom;
    let tell = |message: &str, words: [u32; 5]| {
        let message = ClientMessageEvent::new(32, target, atom(message), words);
        x.send_event(false, target, EventMask::NO_EVENT, message).unwrap().check().unwrap();
    };

    x.set_selection_owner(source, atom("XdndSelection"), CURRENT_TIME).unwrap();
    tell("XdndEnter", [source, XDND_VERSION << 24, atom("text/uri-list"), 0, 0]);
    tell("XdndPosition", [source, 0, 0, CURRENT_TIME, atom("XdndActionCopy")]);
    let SelectionRequestEvent { time, requestor, selection, target: kind, property, .. } =
        eventually("the window to ask what is dragged", || match x.poll_for_event().unwrap()? {
            Event::SelectionRequest(request) => Some(request),
            _ => None,
        });
    let escaped: String = file.as_os_str().as_bytes().iter().map(|&byte| escape(byte)).collect();
    x.change_property8(PropMode::REPLACE, requestor, property, kind, format!("file://{escaped}\r\n").as_bytes())
        .unwrap()
        .check()
        .unwrap();
    let response_type = SELECTION_NOTIFY_EVENT;
    let ready = SelectionNotifyEvent { response_type, sequence: 0, time, requestor, selection, target: kind, property };
    x.send_event(false, requestor, EventMask::NO_EVENT, ready).unwrap().check().unwrap();
    tell("XdndDrop", [source, 0, CURRENT_TIME, 0, 0]);

    let finished = atom("XdndFinished");
    eventually("the window to take the drop", || {
        matches!(x.poll_for_event().unwrap()?, Event::ClientMessage(message) if message.type_ == finished).then_some(())
    });
}

fn escape(byte: u8) -> String {
    if byte.is_ascii_alphanumeric() || b"/.-".contains(&byte) {
        char::from(byte).into()
    } else {
        format!("%{byte:02X}")
    }
}
