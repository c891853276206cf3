//! `ANTFRONT_LOG`.

use tracing::level_filters::LevelFilter;
use tracing_subscriber::filter::Directive;

/// What is logged, in the form that `tracing-subscriber` reads.
#[derive(Debug)]
pub(crate) struct LogFilter {
    pub directives: String,
    pub(super) warnings: Vec<String>,
}

impl LogFilter {
    /// The library takes a word that is no level for the name of a module, and then logs nothing else.
    pub(crate) fn from_environment() -> Self {
        let written = std::env::var_os("ANTFRONT_LOG").unwrap_or_default();
        let (mut overall, mut modules, mut warnings) = (LevelFilter::INFO, Vec::new(), Vec::new());
        for part in written.to_string_lossy().split(',').map(str::trim).filter(|part| !part.is_empty()) {
            match (level(part), for_module(part)) {
                (Some(level), _) => overall = level,
                (None, Some(directive)) => modules.push(format!(",{directive}")),
                (None, None) => warnings.push(format!(
                    "{part:?} in ANTFRONT_LOG is ignored. Use off, error, warn, info, debug, trace or MODULE=LEVEL"
                )),
            }
        }
        Self { directives: format!("{overall}{}", modules.concat()), warnings }
    }
}

/// Other programs' names for a level count too.
fn level(word: &str) -> Option<LevelFilter> {
    match word.trim().to_lowercase().as_str() {
        "none" | "silent" => Some(LevelFilter::OFF),
        "err" | "errors" | "fatal" | "crit" | "critical" => Some(LevelFilter::ERROR),
        "warning" | "warnings" | "quiet" => Some(LevelFilter::WARN),
        "information" | "notice" => Some(LevelFilter::INFO),
        "verbose" => Some(LevelFilter::DEBUG),
        "all" => Some(LevelFilter::TRACE),
        word => word.parse().ok(),
    }
}

fn for_module(part: &str) -> Option<Directive> {
    match part.rsplit_once('=').and_then(|(module, word)| Some((module.trim(), level(word)?))) {
        Some((module, level)) => format!("{module}={level}").parse().ok(),
        None if part.starts_with("antfront") || part.contains(['[', ':']) => part.parse().ok(),
        None => None,
    }
}
