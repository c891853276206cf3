//! On Windows, the game has no console of its own. It writes to the one that started it, or else into a box.
#![allow(unsafe_code)]

use std::os::windows::io::AsRawHandle;
use std::{io, panic, ptr, thread};

use windows_sys::Win32::System::Console::{ATTACH_PARENT_PROCESS, AttachConsole};
use windows_sys::Win32::UI::WindowsAndMessaging::{MB_ICONERROR, MessageBoxW};

/// To be called before anything is written. Output that goes to a file or a pipe stays there.
pub fn attach() {
    // SAFETY: it takes no pointer, and does nothing if the parent has no console.
    unsafe { AttachConsole(ATTACH_PARENT_PROCESS) };
    let print = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        print(panic);
        // The hosted server outlives a panic in one of its matches.
        if thread::current().name() == Some("main") {
            show_if_unread(&format!("Antfront has met a bug, and must close.\n\n{panic}"));
        }
    }));
}

/// Waits until the box is closed.
pub fn show_if_unread(failure: &str) {
    if io::stderr().as_raw_handle().is_null() {
        let [text, title] = [failure, "Antfront"].map(|text| Vec::from_iter(text.encode_utf16().chain([0])));
        // SAFETY: both strings end in a zero, and outlive the call.
        unsafe { MessageBoxW(ptr::null_mut(), text.as_ptr(), title.as_ptr(), MB_ICONERROR) };
    }
}
