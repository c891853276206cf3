//! Requests that a proxy has passed on. `scripts/check-https` puts a real one in front.

use antfront_format::codec;
use antfront_format::protocol::{Audience, ClientMessage, Packet, Request, ServerMessage};
use antfront_format::secret::{derive_secret, digest_of};
use antfront_server::config::Access;

use super::scene::Scene;
use super::visitor::Tab;

const PUBLIC_URL: &str = "https://ants.example.org:8443";

/// With these headers: how a stranger is met, and the first word of the answer to a moderator's `/help`.
fn answer(trusted: &str, address: &str, scheme: &str) -> String {
    let scene = Scene::new(|config| {
        let (public_url, trusted_proxies) = (PUBLIC_URL.parse().ok(), vec![trusted.parse().unwrap()]);
        config.access = Access { public_url, trusted_proxies, https: None };
        config.moderators = vec![digest_of(&derive_secret(&[b"Mo"]).0)];
        config.allow = ["127.0.0.1", "192.0.2.1"].map(|address| address.parse().unwrap()).into();
    });
    assert!(scene.server.link().unwrap().to_string().starts_with(PUBLIC_URL));
    let headers = [("Origin", PUBLIC_URL), ("X-Forwarded-For", address), ("X-Forwarded-Proto", scheme)];
    let open = || Tab::open_with(&headers, scene.server.address(), "/_/play").unwrap();
    let stranger = open().watching("main", "Eve").message(|message| match message {
        ServerMessage::Dismissed(why) => Some(Some(why.label())),
        other => matches!(other, ServerMessage::Welcome(_)).then_some(None),
    });
    let mut moderator = open().watching("main", "Mo").welcomed();
    let request = Request::Chat { text: "/help".into(), audience: Audience::All };
    moderator.send(Packet::Frame(&codec::encode(&ClientMessage::Request(request))));
    let heard = moderator.message(|message| match message {
        ServerMessage::Chat(line) if !line.text.contains("came to watch") => Some(line.text),
        _ => None,
    });
    format!("{} {}", stranger.unwrap_or("welcome"), heard.split([' ', ',']).next().unwrap())
}

#[test]
fn a_trusted_proxy_is_believed_about_the_address_and_about_https() {
    assert_eq!(answer("127.0.0.1", "192.0.2.1", "https"), "welcome /who");
    assert_eq!(answer("127.0.0.1", "192.0.2.1, 192.0.2.2", "http"), "not_listed Nobody");
}

#[test]
fn nobody_else_is() {
    assert_eq!(answer("10.0.0.1", "192.0.2.2", "https"), "welcome Nobody");
}
