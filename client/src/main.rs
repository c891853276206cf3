use std::process::ExitCode;

use antfront::cli::Cli;
use clap::Parser;

fn main() -> ExitCode {
    match Cli::parse().run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => {
            antfront::tools::output::remark(format_args!("error: {failure}"));
            ExitCode::from(failure.exit_status())
        }
    }
}
