//! The collector's socket, and who may connect to it.

use std::collections::BTreeSet;
use std::fs;
use std::io::ErrorKind;
use std::os::unix::fs::{FileTypeExt, MetadataExt};
use std::os::unix::net::{UnixListener, UnixStream};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use rustix::event::{PollFd, PollFlags, poll};
use rustix::fs::{Mode, XattrFlags};
use rustix::io::Errno;
use rustix::process::umask;

const MAX_PATH_LEN: usize = 107;

/// Who may connect besides the owner and root.
pub struct Guests {
    pub users: BTreeSet<u32>,
    pub groups: BTreeSet<u32>,
}

/// Removes its socket on drop.
pub struct Listener {
    socket: UnixListener,
    path: PathBuf,
    inode: u64,
}

impl Listener {
    /// Call it before other threads start: it changes the umask for a moment.
    pub fn bind(path: &Path, guests: &Guests) -> Result<Listener> {
        Self::try_bind(path, guests).with_context(|| format!("cannot listen on {}", path.display()))
    }

    fn try_bind(path: &Path, guests: &Guests) -> Result<Listener> {
        ensure!(path.as_os_str().len() <= MAX_PATH_LEN, "a socket's path is limited to {MAX_PATH_LEN} bytes");
        ensure!(
            !looks_like_port(path),
            "agents connect through a Unix socket; give a path, such as /run/heapsip.sock"
        );
        remove_stale(path)?;
        fs::create_dir_all(path.parent().unwrap_or(path))?;
        let mask = umask(Mode::from_raw_mode(0o177));
        let socket = UnixListener::bind(path);
        umask(mask);
        let listener = Listener { socket: socket?, path: path.into(), inode: path.symlink_metadata()?.ino() };
        listener.socket.set_nonblocking(true)?;
        if !guests.users.is_empty() || !guests.groups.is_empty() {
            rustix::fs::lsetxattr(
                path,
                "system.posix_acl_access",
                &guests.access_list(),
                XattrFlags::empty(),
            )
            .context("letting others in takes a file system with POSIX ACLs, such as that of /run")?;
        }
        Ok(listener)
    }

    /// None if nobody came within `timeout`.
    pub(super) fn accept(&self, timeout: Duration) -> Result<Option<UnixStream>> {
        match poll(&mut [PollFd::new(&self.socket, PollFlags::IN)], Some(&timeout.try_into()?)) {
            Ok(0) | Err(Errno::INTR) => Ok(None),
            _ => Ok(Some(self.socket.accept()?.0)),
        }
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        if self.path.symlink_metadata().is_ok_and(|socket| socket.ino() == self.inode) {
            let _ = fs::remove_file(&self.path);
        }
    }
}

/// `4040`, `:4040` or `localhost:4040`
fn looks_like_port(path: &Path) -> bool {
    path.is_relative()
        && path.to_string_lossy().rsplit(':').next().is_some_and(|last| last.parse::<u16>().is_ok())
}

/// A collector that was killed leaves its socket behind.
fn remove_stale(path: &Path) -> Result<()> {
    let Ok(existing) = path.symlink_metadata() else { return Ok(()) };
    ensure!(existing.file_type().is_socket(), "it exists and is not a socket; choose another path");
    match UnixStream::connect(path) {
        Ok(_) => bail!("another process listens there; stop it, or choose another path"),
        Err(error) if error.kind() == ErrorKind::ConnectionRefused => Ok(fs::remove_file(path)?),
        Err(error) => Err(error.into()),
    }
}

impl Guests {
    /// A POSIX ACL as the kernel stores it. Unlike `chown` it needs no privilege, and takes many guests.
    fn access_list(&self) -> Vec<u8> {
        const VERSION: u32 = 2;
        const NO_ID: u32 = u32::MAX;
        const READ_WRITE: u16 = 6;
        let [owner, user, owning_group, group, mask, others] = [1_u16, 2, 4, 8, 16, 32];
        let mut entries = vec![(owner, READ_WRITE, NO_ID)];
        entries.extend(self.users.iter().map(|&uid| (user, READ_WRITE, uid)));
        entries.push((owning_group, 0, NO_ID));
        entries.extend(self.groups.iter().map(|&gid| (group, READ_WRITE, gid)));
        entries.extend([(mask, READ_WRITE, NO_ID), (others, 0, NO_ID)]);
        let mut bytes = VERSION.to_le_bytes().to_vec();
        for (tag, rights, id) in entries {
            bytes.extend([&tag.to_le_bytes()[..], &rights.to_le_bytes(), &id.to_le_bytes()].concat());
        }
        bytes
    }
}
