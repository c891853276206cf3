//! Everything that a person types or pastes.
#![no_main]

use std::fmt::{Debug, Display};
use std::str::FromStr;

use antfront_format::protocol::{self, Address, Invite, MatchCode, ReplayLink};
use antfront_server_core::{Period, Range, Target};
use antfront_sim::clock::Clock;
use antfront_sim::{Percent, text_file};

fn reads_back<T: FromStr + Display + PartialEq + Debug>(text: &str) {
    if let Ok(value) = text.parse::<T>() {
        assert_eq!(value.to_string().parse().ok(), Some(value));
    }
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let text = &*String::from_utf8_lossy(data);
    assert!(!(protocol::clean_name(text) + &protocol::clean_chat(text)).contains(char::is_control));
    protocol::names_alike(text, "Ada");
    reads_back::<Invite>(text);
    reads_back::<ReplayLink>(text);
    reads_back::<Address>(text);
    reads_back::<MatchCode>(text);
    text.parse::<Range>().map(|range| range.contains([192, 0, 2, 1].into())).ok();
    text.parse::<Target>().map(|target| target.to_string()).ok();
    text.parse::<Period>().map(|period| period.to_string()).ok();
    Clock::from_tick_or_time(text).ok();
    Percent::handicap(text).ok();
    std::hint::black_box((text_file::whole::<u32>(text), text_file::decimal(text), text_file::boolean(text)));
});
