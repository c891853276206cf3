//! Carries admin commands to a running server.
//!
//! The socket is on loopback, and asks for a token that is kept in a private file of the data folder. So only
//! the host can use it, on every system.

use std::io::{self, ErrorKind, Read, Write};
use std::net::Ipv4Addr;
use std::path::{Path, PathBuf};

use ring::digest::{SHA256, digest};
use serde::{Deserialize, Serialize};
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::TcpStream;

use super::desk::CALL_TIME;
use super::{AdminCommand, AdminReply};
use crate::ServerHandle;
use crate::storage::write_private;

const MAX_REQUEST_BYTES: u64 = 8 << 10;
const MAX_REPLY_BYTES: u64 = 64 << 20;

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Access {
    port: u16,
    token: String,
}

#[derive(Serialize, Deserialize)]
struct Request {
    token: String,
    command: AdminCommand,
}

pub(super) fn access_file(data_dir: &Path) -> PathBuf {
    data_dir.join("admin.json")
}

impl Access {
    pub fn publish(data_dir: &Path, port: u16) -> io::Result<Self> {
        let mut secret = [0; 16];
        getrandom::fill(&mut secret).map_err(|error| io::Error::other(error.to_string()))?;
        let access = Self { port, token: format!("{:032x}", u128::from_le_bytes(secret)) };
        write_private(access_file(data_dir), serde_json::to_vec(&access)?)?;
        Ok(access)
    }

    /// Compares digests, so that the time taken says nothing about the token.
    fn admits(&self, token: &str) -> bool {
        digest(&SHA256, token.as_bytes()).as_ref() == digest(&SHA256, self.token.as_bytes()).as_ref()
    }
}

pub(super) async fn answer(mut caller: TcpStream, access: Access, server: ServerHandle) -> io::Result<()> {
    let mut line = Vec::new();
    BufReader::new((&mut caller).take(MAX_REQUEST_BYTES)).read_until(b'\n', &mut line).await?;
    let reply: AdminReply = match serde_json::from_slice(&line) {
        Ok(Request { token, command }) if access.admits(&token) => {
            tracing::info!("the host commands {command:?}");
            tokio::task::spawn_blocking(move || server.admin(command)).await?
        }
        Ok(_) => Err("the server does not know this token. Use its own --data-dir".into()),
        Err(_) => Err("the server does not understand this command. Is it too long, or from another version?".into()),
    };
    caller.write_all(&serde_json::to_vec(&reply)?).await?;
    caller.shutdown().await
}

/// Gives a command to the server that is using `data_dir`.
pub fn send(data_dir: &Path, command: AdminCommand) -> AdminReply {
    call(data_dir, command).unwrap_or_else(|error| {
        let folder = data_dir.display();
        Err(match error.kind() {
            ErrorKind::NotFound | ErrorKind::ConnectionRefused => {
                format!("no server is running with the data folder {folder}. Start one, or give its --data-dir")
            }
            ErrorKind::PermissionDenied => format!("only the owner of {folder} may do this. Run it as that user"),
            _ => format!("the server with the data folder {folder} did not answer: {error}. See its log"),
        })
    })
}

fn call(data_dir: &Path, command: AdminCommand) -> io::Result<AdminReply> {
    let Access { port, token } = serde_json::from_slice(&std::fs::read(access_file(data_dir))?)?;
    let mut server = std::net::TcpStream::connect((Ipv4Addr::LOCALHOST, port))?;
    server.set_read_timeout(Some(CALL_TIME))?;
    server.write_all((serde_json::to_string(&Request { token, command })? + "\n").as_bytes())?;
    Ok(serde_json::from_reader(io::BufReader::new(server.take(MAX_REPLY_BYTES)))?)
}
