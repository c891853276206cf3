// A click on the game opens no console.
#![cfg_attr(feature = "gui", windows_subsystem = "windows")]

#[cfg(windows)]
mod console;

use std::process::ExitCode;

use antfront::cli::Cli;

#[allow(unsafe_code)]
fn main() -> ExitCode {
    // SAFETY: there is no other thread yet.
    unsafe { antfront_server::config::tidy_environment() };
    #[cfg(windows)]
    console::attach();
    let cli = Cli::from_arguments(std::env::args_os().collect()).unwrap_or_else(|error| {
        #[cfg(windows)]
        console::show_if_unread(&error.to_string());
        error.exit()
    });
    match cli.run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => {
            antfront::tools::output::remark(format_args!("error: {failure}"));
            #[cfg(windows)]
            console::show_if_unread(&failure.to_string());
            ExitCode::from(failure.exit_status())
        }
    }
}
