//! Opening a TCP port.

use std::io;
use std::net::SocketAddr;

use socket2::{Domain, Socket, Type};

const BACKLOG: i32 = 1024;

/// An IPv6 socket takes IPv4 too, as the UDP one does.
pub(crate) fn bind(address: SocketAddr) -> io::Result<std::net::TcpListener> {
    let socket = Socket::new(Domain::for_address(address), Type::STREAM, None)?;
    if address.is_ipv6() {
        socket.set_only_v6(false)?;
    }
    // Lets a restarted server have its port while old connections linger. On Windows it would take another's port.
    #[cfg(unix)]
    socket.set_reuse_address(true)?;
    socket.bind(&address.into())?;
    socket.listen(BACKLOG)?;
    socket.set_nonblocking(true)?;
    Ok(socket.into())
}
