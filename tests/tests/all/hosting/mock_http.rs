//! An HTTP server for the mocks of Agones and of a router.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::sync::{Arc, Mutex};

#[derive(Clone, Debug)]
pub struct Call {
    /// Such as `POST /ready`.
    pub route: String,
    pub body: String,
    /// What it was answered with.
    pub status: u16,
}

/// Dropping it closes its port.
pub struct MockHttp {
    pub port: u16,
    address: SocketAddr,
    calls: Arc<Mutex<Vec<Call>>>,
}

impl MockHttp {
    /// `answer` takes the route and the body.
    pub fn serve(host: &str, mut answer: impl FnMut(&str, &str) -> (u16, String) + Send + 'static) -> Self {
        let listener = TcpListener::bind((host, 0)).unwrap();
        let address = listener.local_addr().unwrap();
        let mock = Self { port: address.port(), address, calls: Arc::default() };
        let calls = Arc::downgrade(&mock.calls);
        std::thread::spawn(move || {
            for mut caller in listener.incoming().flatten() {
                let Some(calls) = calls.upgrade() else { return };
                let Some((route, body)) = read_request(&caller) else { continue };
                let (status, reply) = answer(&route, &body);
                calls.lock().unwrap().push(Call { route, body, status });
                let length = reply.len();
                write!(caller, "HTTP/1.1 {status} X\r\nContent-Length: {length}\r\nConnection: close\r\n\r\n{reply}")
                    .ok();
            }
        });
        mock
    }

    pub fn calls(&self) -> Vec<Call> {
        self.calls.lock().unwrap().clone()
    }
}

impl Drop for MockHttp {
    fn drop(&mut self) {
        // Its thread waits for a caller, and then sees that the calls are gone.
        self.calls = Arc::default();
        TcpStream::connect(self.address).ok();
    }
}

fn read_request(caller: &TcpStream) -> Option<(String, String)> {
    let mut reader = BufReader::new(caller);
    let head: Vec<_> = (&mut reader).lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
    let length = head.iter().find_map(|line| line.to_lowercase().strip_prefix("content-length:")?.trim().parse().ok());
    let mut body = String::new();
    reader.take(length.unwrap_or(0)).read_to_string(&mut body).ok()?;
    Some((head.first()?.rsplit_once(' ')?.0.to_owned(), body))
}
