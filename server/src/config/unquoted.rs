//! What a shell would have taken off a value.

const QUOTES: [(char, char); 4] = [('"', '"'), ('\'', '\''), ('“', '”'), ('‘', '’')];

/// Without the spaces and the pair of quotes round it.
pub(super) fn unquoted(text: &str) -> &str {
    let text = text.trim();
    QUOTES.iter().find_map(|&(open, close)| text.strip_prefix(open)?.strip_suffix(close)).unwrap_or(text).trim()
}
