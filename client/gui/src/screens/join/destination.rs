//! Where the text in the Join screen leads.

use antfront_format::protocol::{Invite, MatchCode, Scheme};

#[derive(Debug, PartialEq)]
pub enum Destination {
    Join(Invite),
    /// Another server's page. A page can only play on the server that it came from.
    Visit(String),
}

/// `own_server` is the one that served the page, in a browser. There, a match's code is enough.
pub fn read(text: &str, own_server: Option<Invite>) -> Result<Destination, String> {
    let Some(own) = own_server else {
        return text.parse::<Invite>().map(Destination::Join).map_err(|error| error.to_string());
    };
    let text = text.trim();
    if text.is_empty() {
        return Ok(Destination::Join(own));
    }
    let invite = match (text.parse::<MatchCode>(), text.parse::<Invite>()) {
        (Ok(code), _) => return Ok(Destination::Join(Invite { code: Some(code), ..own })),
        (Err(error), _) if !text.contains(['.', ':', '/', '：']) => return Err(error.to_string()),
        (_, invite) => invite.map_err(|error| error.to_string())?,
    };
    let is_own = match invite.fingerprint.zip(own.fingerprint) {
        Some((named, own)) => named == own,
        None => (&invite.host, invite.port) == (&own.host, own.port),
    };
    Ok(if is_own {
        Destination::Join(Invite { code: invite.code, wishes: invite.wishes, ..own })
    } else {
        let scheme = if invite.is_link() { invite.scheme } else { Scheme::Http };
        Destination::Visit(Invite { scheme, ..invite }.to_string())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_page_joins_its_own_server_and_visits_any_other() {
        let (ours, theirs) = ("ab".repeat(16), "cd".repeat(16));
        let own = || format!("http://ants.example:26870/#{ours}").parse().ok();
        let here = |code: &str| Ok(Destination::Join(Invite { code: code.parse().ok(), ..own().unwrap() }));
        assert_eq!(read(" ", own()), here(""));
        assert_eq!(read(" Cup ", own()), here("cup"));
        assert_eq!(read(&format!("antfront://192.0.2.7:26870/cup#{ours}"), own()), here("cup"));
        for host in ["192.0.2.7", "ants.example"] {
            let visit = Destination::Visit(format!("http://{host}:26870/cup#{theirs}"));
            assert_eq!(read(&format!("antfront://{host}:26870/cup#{theirs}"), own()), Ok(visit));
        }
        assert_eq!(read("game night", own()), Err("game night".parse::<MatchCode>().unwrap_err().to_string()));
    }
}
