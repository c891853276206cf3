//! Matches keys and names however they are spelled, and guesses at slips.

/// The candidate that `word` is most likely a slip for, if any is near enough.
pub(crate) fn closest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = spelling(word);
    let length = word.chars().count();
    candidates
        .into_iter()
        .filter_map(|candidate| {
            let known = spelling(candidate);
            // Measuring is quadratic, and a much longer word is no slip.
            if length > 3 * known.len() {
                return None;
            }
            let edits = strsim::damerau_levenshtein(&word, &known);
            let overlaps = length >= 4 && (known.contains(&word) || word.contains(&known));
            (edits <= (length / 3).max(1) || overlaps).then_some((edits, candidate))
        })
        .min_by_key(|&(edits, _)| edits)
        .map(|(_, candidate)| candidate)
}

/// What is left of a name without its letter case and word breaks.
pub(super) fn spelling(name: &str) -> String {
    name.chars().filter(|c| !matches!(c, '-' | '_' | ' ')).flat_map(char::to_lowercase).collect()
}
