//! Carries admin commands to a running server.
//!
//! The socket is on loopback, and asks for a token that is kept in a private file of the data folder. So only
//! the host can use it, on every system. After an upgrade, a newer program gives commands to the older server, so
//! that file and the requests may only grow.

use std::io::{self, ErrorKind, Read, Write};
use std::net::Ipv4Addr;
use std::path::{Path, PathBuf};

use antfront_format::protocol::Hex;
use serde::{Deserialize, Serialize};
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::TcpStream;

use super::admin_ports::CALL_TIME;
use super::{AdminCommand, AdminReply};
use crate::ServerHandle;
use crate::storage::{DataDir, JsonFile, JsonFileError, read_json};
use antfront_format::secret::{digest_of, random_secret};

const MAX_REQUEST_BYTES: u64 = 8 << 10;
const MAX_REPLY_BYTES: u64 = 64 << 20;

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Access {
    port: u16,
    token: Hex<32>,
}

impl JsonFile for Access {
    const VERSION: u32 = 1;
}

#[derive(Serialize, Deserialize)]
struct Request {
    token: Hex<32>,
    command: AdminCommand,
}

pub(super) fn access_file(data_dir: &Path) -> PathBuf {
    data_dir.join("admin.json")
}

impl Access {
    pub(super) fn publish(data_dir: &DataDir, port: u16) -> io::Result<Self> {
        let access = Self { port, token: Hex(random_secret()?.0) };
        // One that a crash left names another port. Without it, a full disk may just have room for the new one.
        data_dir.remove(&access_file(data_dir.path()));
        data_dir.store(access_file(data_dir.path()), &access);
        Ok(access)
    }

    /// Compares digests, so that the time taken says nothing about the token.
    fn admits(&self, token: Hex<32>) -> bool {
        digest_of(&token.0) == digest_of(&self.token.0)
    }
}

pub(super) async fn answer(
    mut caller: TcpStream,
    access: Access,
    server: ServerHandle,
    data_dir: DataDir,
) -> io::Result<()> {
    let mut line = Vec::new();
    BufReader::new((&mut caller).take(MAX_REQUEST_BYTES)).read_until(b'\n', &mut line).await?;
    let reply: AdminReply = match serde_json::from_slice(&line) {
        Ok(Request { token, command }) if access.admits(token) => {
            tokio::task::spawn_blocking(move || carry_out(command, &server, &data_dir)).await?
        }
        Ok(_) => Err("the server does not know this token. Use its own --data-dir".into()),
        Err(_) => Err("the server does not understand this command. Is it too long, or from another version?".into()),
    };
    caller.write_all(&serde_json::to_vec(&reply)?).await?;
    caller.shutdown().await
}

/// A ban that would not outlast a restart is not reported as done.
fn carry_out(command: AdminCommand, server: &ServerHandle, data_dir: &DataDir) -> AdminReply {
    let changes_bans = command.changes_bans();
    let answer = server.admin(command)?;
    match data_dir.why_bans_are_unsaved().filter(|_| changes_bans) {
        Some(cause) => Err(format!(
            "{answer} That is in force, but it is not stored: {cause}. The server keeps trying, and a restart before \
             then undoes it"
        )),
        None => Ok(answer),
    }
}

/// Gives a command to the server that is using `data_dir`.
pub fn send_admin_command(data_dir: &Path, command: AdminCommand) -> AdminReply {
    let (folder, path) = (data_dir.display(), access_file(data_dir));
    let unreachable = |if_running: String| {
        if DataDir::is_in_use(data_dir) {
            if_running
        } else {
            format!("no server is running with the data folder {folder}. Start one, or give its --data-dir")
        }
    };
    let not_written =
        format!("the server has not written {} yet. If its disk is full, free some space", path.display());
    let access = read_json::<Access>(&path).map_err(|cause| match cause {
        JsonFileError::Unreadable(error) if error.kind() == ErrorKind::PermissionDenied => {
            format!("only the owner of {folder} may do this. Run it as that user")
        }
        _ => format!("cannot use {}: {cause}. Restart the server, which writes it anew", path.display()),
    })?;
    call(access.ok_or_else(|| unreachable(not_written))?, command).map_err(|error| match error.kind() {
        ErrorKind::ConnectionRefused => unreachable(format!(
            "the server does not answer where {} says. If it is in a container, run this there",
            path.display()
        )),
        _ => format!("the server with the data folder {folder} did not answer: {error}. See its log"),
    })?
}

fn call(Access { port, token }: Access, command: AdminCommand) -> io::Result<AdminReply> {
    let mut server = std::net::TcpStream::connect((Ipv4Addr::LOCALHOST, port))?;
    server.set_read_timeout(Some(CALL_TIME))?;
    server.write_all((serde_json::to_string(&Request { token, command })? + "\n").as_bytes())?;
    Ok(serde_json::from_reader(io::BufReader::new(server.take(MAX_REPLY_BYTES)))?)
}
