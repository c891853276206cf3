//! What the system's signals mean to a server.

use std::io;

use tokio::runtime::{Builder, Runtime};

/// From the moment that this is made, a signal waits to be acted on.
pub struct Signals {
    runtime: Runtime,
    stops: platform::Stops,
}

impl Signals {
    pub fn catch() -> io::Result<Self> {
        let runtime = Builder::new_current_thread().enable_all().build()?;
        let stops = runtime.block_on(async { platform::Stops::catch() })?;
        Ok(Self { runtime, stops })
    }

    /// Calls `reload` at each SIGHUP, and `stop` at the first request to stop. A second ends the process at once.
    pub fn act(self, reload: impl Fn() + Send + 'static, stop: impl FnOnce() + Send + 'static) {
        let Self { runtime, mut stops } = self;
        std::thread::spawn(move || {
            runtime.block_on(stops.next(&reload));
            std::thread::spawn(stop);
            runtime.block_on(stops.next(|| ()));
            std::process::exit(1);
        });
    }
}

#[cfg(unix)]
mod platform {
    use tokio::signal::unix::{Signal, SignalKind, signal};

    /// The same on Linux, macOS and the BSDs.
    const SIGXFSZ: i32 = 25;

    pub(super) struct Stops {
        terminate: Signal,
        interrupt: Signal,
        hangup: Signal,
    }

    impl Stops {
        pub(super) fn catch() -> std::io::Result<Self> {
            // Caught, a limit on file size fails the write as a full disk does, and does not kill the process.
            drop(signal(SignalKind::from_raw(SIGXFSZ))?);
            Ok(Self {
                terminate: signal(SignalKind::terminate())?,
                interrupt: signal(SignalKind::interrupt())?,
                hangup: signal(SignalKind::hangup())?,
            })
        }

        pub(super) async fn next(&mut self, reload: impl Fn()) {
            loop {
                tokio::select! {
                    _ = self.terminate.recv() => return,
                    _ = self.interrupt.recv() => return,
                    // A closed terminal and a tool that rotates logs both send it, and neither means to end a match.
                    _ = self.hangup.recv() => reload(),
                }
            }
        }
    }
}

#[cfg(windows)]
mod platform {
    use tokio::signal::windows::{CtrlC, CtrlClose, ctrl_c, ctrl_close};

    pub(super) struct Stops(CtrlC, CtrlClose);

    impl Stops {
        pub(super) fn catch() -> std::io::Result<Self> {
            Ok(Self(ctrl_c()?, ctrl_close()?))
        }

        pub(super) async fn next(&mut self, _reload: impl Fn()) {
            tokio::select! { _ = self.0.recv() => {}, _ = self.1.recv() => {} }
        }
    }
}
