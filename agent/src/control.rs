//! The socket on which `heapsip attach`, `status`, `stop` and `mark` reach the agent.

use std::fs::{self, File, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::net::{UnixListener, UnixStream};
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::Duration;
use std::{io, thread};

use heapsip_proto::control;
use heapsip_proto::options::{self, Action, Origin};
use heapsip_proto::wire::Response;
use heapsip_proto::wire::request::Command;
use rustix::io::Errno;
use rustix::net::{self, AddressFamily, Shutdown, SocketAddrUnix, SocketFlags, SocketType};

use crate::guard::{guarded, lock};
use crate::lifecycle::Agent;

const CLIENT_TIMEOUT: Duration = Duration::from_secs(1);

/// The listener, and the inode of its name.
static SOCKET: Mutex<Option<(Arc<UnixListener>, u64)>> = Mutex::new(None);

fn path() -> PathBuf {
    PathBuf::from("/tmp").join(control::socket_name(std::process::id()))
}

fn inode() -> io::Result<u64> {
    fs::symlink_metadata(path()).map(|metadata| metadata.ino())
}

/// Opens the socket, anew if something has removed its name.
pub fn serve(agent: &'static Agent) -> Result<(), String> {
    let mut socket = lock(&SOCKET);
    if socket.as_ref().is_some_and(|(_, ours)| inode().is_ok_and(|inode| inode == *ours)) {
        return Ok(());
    }
    if let Some((old, _)) = socket.take() {
        let _ = net::shutdown(&old, Shutdown::Both);
    }
    let open = || {
        let listener = Arc::new(bind()?);
        let served = listener.clone();
        thread::Builder::new().name("heapsip-control".into()).spawn(move || accept(&served, agent))?;
        io::Result::Ok((listener, inode()?))
    };
    *socket = Some(
        open().map_err(|error| format!("cannot open the control socket {}: {error}", path().display()))?,
    );
    Ok(())
}

pub fn close() {
    if lock(&SOCKET).as_ref().is_some_and(|(_, ours)| inode().is_ok_and(|inode| inode == *ours)) {
        let _ = fs::remove_file(path());
    }
}

/// Does not wait: the listener may be a frozen JVM of the same pid, in a container that shares this /tmp.
fn is_listened_on() -> io::Result<bool> {
    let flags = SocketFlags::CLOEXEC | SocketFlags::NONBLOCK;
    let probe = net::socket_with(AddressFamily::UNIX, SocketType::STREAM, flags, None)?;
    Ok(matches!(net::connect(&probe, &SocketAddrUnix::new(path())?), Ok(()) | Err(Errno::AGAIN)))
}

fn bind() -> io::Result<UnixListener> {
    let socket = net::socket_with(AddressFamily::UNIX, SocketType::STREAM, SocketFlags::CLOEXEC, None)?;
    // The name takes its mode from the socket, so it is never open to others, even for a moment.
    let socket = File::from(socket);
    socket.set_permissions(Permissions::from_mode(0o600))?;
    if is_listened_on()? {
        return Err(io::Error::other("another copy of the agent answers there"));
    }
    // Left by a killed JVM that had this pid.
    let _ = fs::remove_file(path());
    net::bind(&socket, &SocketAddrUnix::new(path())?)?;
    net::listen(&socket, 16)?;
    Ok(std::os::fd::OwnedFd::from(socket).into())
}

/// This thread is never attached to the JVM, so it cannot delay its exit.
fn accept(listener: &UnixListener, agent: &'static Agent) {
    for client in listener.incoming() {
        match client {
            Ok(client) => drop(guarded(|| answer(&client, agent))),
            Err(error) if error.kind() == io::ErrorKind::InvalidInput => return,
            // The process is out of descriptors, for now.
            Err(_) => thread::sleep(CLIENT_TIMEOUT),
        }
    }
}

/// The socket's mode lets in only the JVM's user and root.
fn answer(client: &UnixStream, agent: &'static Agent) -> Option<()> {
    client.set_read_timeout(Some(CLIENT_TIMEOUT)).and(client.set_write_timeout(Some(CLIENT_TIMEOUT))).ok()?;
    let (request, file) = control::receive(client).ok()?;
    let outcome = match request.command {
        Some(Command::Start(text)) => options::parse(&text, Origin::Attach).and_then(|action| match action {
            Action::Start(options) => agent.start(options, file.map(File::from)),
            _ => Err(format!("{text:?} does not start a capture")),
        }),
        Some(Command::Stop(_)) => agent.stop(),
        Some(Command::Mark(name)) => agent.mark(name),
        Some(Command::Status(_)) => Ok(()),
        None => Err("the agent in this JVM is too old for that request".into()),
    };
    let response = Response { error: outcome.err().unwrap_or_default(), status: Some(agent.status()) };
    control::send(client, &response, None).ok()
}
