use std::process::ExitCode;

use antfront::cli::Cli;
use clap::Parser;

#[allow(unsafe_code)]
fn main() -> ExitCode {
    // SAFETY: there is no other thread yet.
    unsafe { antfront_server::config::tidy_environment() };
    match Cli::parse().run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => {
            antfront::tools::output::remark(format_args!("error: {failure}"));
            ExitCode::from(failure.exit_status())
        }
    }
}
