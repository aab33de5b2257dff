//! The JVM's file system. Whoever owns the JVM controls it, so heapsip follows no link there, and root
//! changes nothing there with more than that user's rights.

use std::fs::File;
use std::io::{self, ErrorKind, Write};
use std::os::fd::OwnedFd;
use std::os::unix::fs::{FileTypeExt, MetadataExt};
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use rustix::fs::{AtFlags, Gid, Mode, OFlags, ResolveFlags, Uid};
use rustix::net::{AddressFamily, SocketAddrUnix, SocketFlags, SocketType};
use rustix::process::geteuid;

use super::{Jvm, path_of};
use crate::process::users;

/// How long a JVM may take over one request. A long pause for garbage collection holds it up.
pub(super) const PATIENCE: Duration = Duration::from_secs(30);

/// An entry in the JVM's `/tmp`, removed on drop.
pub struct Temporary {
    parent: OwnedFd,
    name: String,
    /// The one file in it, if it is a directory.
    inside: Option<(OwnedFd, String)>,
}

impl Temporary {
    /// As the JVM sees it.
    pub fn path(&self) -> PathBuf {
        let path = Path::new("/tmp").join(&self.name);
        self.inside.iter().fold(path, |path, (_, name)| path.join(name))
    }
}

impl Drop for Temporary {
    fn drop(&mut self) {
        let mut kind = AtFlags::empty();
        if let Some((directory, name)) = &self.inside {
            let _ = rustix::fs::unlinkat(directory, name, kind);
            kind = AtFlags::REMOVEDIR;
        }
        let _ = rustix::fs::unlinkat(&self.parent, &self.name, kind);
    }
}

impl Jvm {
    /// Opens a regular file for reading, by the JVM's own absolute path.
    pub fn open_file(&self, path: &Path) -> Result<File> {
        // Looked at before it is opened, since opening a device or a pipe has effects.
        let handle = self.resolve(path, ResolveFlags::NO_SYMLINKS)?;
        ensure!(handle.metadata()?.is_file(), "{path:?} is not a regular file");
        Ok(File::open(path_of(&handle))?)
    }

    /// Creates an empty file of the JVM's user in its `/tmp`, unless the name is taken.
    pub fn create_temporary(&self, name: &str) -> Result<Temporary> {
        let parent = self.temporary_directory()?;
        self.as_owner(|| Ok(create(&parent, name)?)).with_context(|| self.cannot_create(name))?;
        Ok(Temporary { parent, name: name.into(), inside: None })
    }

    /// Writes a file of the JVM's user into a new private directory in its `/tmp`.
    pub fn write_temporary(&self, name: &str, content: &[u8]) -> Result<Temporary> {
        let (parent, folder) = (self.temporary_directory()?, format!(".heapsip-{:016x}", fastrand::u64(..)));
        let write = || {
            rustix::fs::mkdirat(&parent, &folder, Mode::RWXU)?;
            let flags = OFlags::PATH | OFlags::DIRECTORY | OFlags::NOFOLLOW | OFlags::CLOEXEC;
            let directory = rustix::fs::openat(&parent, &folder, flags, Mode::empty())?;
            let file = create(&directory, name);
            let temporary = Temporary { parent, name: folder, inside: Some((directory, name.into())) };
            file?.write_all(content)?;
            Ok(temporary)
        };
        self.as_owner(write).with_context(|| self.cannot_create(name))
    }

    /// Leaves a directory of the JVM's, by its own absolute path, to its user alone.
    pub fn make_private(&self, directory: &Path) -> Result<()> {
        let handle = self.resolve(directory, ResolveFlags::NO_MAGICLINKS)?;
        let found = handle.metadata()?;
        ensure!(
            found.is_dir() && found.uid() == self.uid,
            "{directory:?} is not a directory of the JVM's user"
        );
        self.as_owner(|| Ok(rustix::fs::chmod(path_of(&handle), Mode::RWXU)?))
    }

    fn cannot_create(&self, name: &str) -> String {
        format!("cannot create {name} in the /tmp of JVM {}, which must be writable for its user", self.pid)
    }

    /// Connects to a socket in the JVM's `/tmp` on which this very process listens. None if nothing listens.
    pub(super) fn connect(&self, name: &str) -> Result<Option<UnixStream>> {
        let flags = OFlags::PATH | OFlags::NOFOLLOW | OFlags::CLOEXEC;
        let handle = match rustix::fs::openat(self.temporary_directory()?, name, flags, Mode::empty()) {
            Err(rustix::io::Errno::NOENT) => return Ok(None),
            other => File::from(other?),
        };
        let (pid, place) = (self.pid, format!("/tmp/{name} in the file system of JVM {}", self.pid));
        ensure!(handle.metadata()?.file_type().is_socket(), "{place} is not a socket; remove it");
        let socket =
            rustix::net::socket_with(AddressFamily::UNIX, SocketType::STREAM, SocketFlags::CLOEXEC, None)?;
        let socket = UnixStream::from(socket);
        // Set first, because the one for writing also bounds the wait in a full backlog.
        socket.set_write_timeout(Some(PATIENCE))?;
        socket.set_read_timeout(Some(PATIENCE))?;
        let address = SocketAddrUnix::new(path_of(&handle))?;
        match self.as_owner(|| Ok(rustix::net::connect(&socket, &address)))?.map_err(io::Error::from) {
            Err(error) if error.kind() == ErrorKind::ConnectionRefused => return Ok(None),
            other => other.with_context(|| format!("cannot connect to {place}"))?,
        }
        if users::peer(&socket)?.pid as u32 != pid || !self.alive() {
            bail!(
                "another process listens on {place}; give each container its own /tmp, or remove the socket"
            );
        }
        Ok(Some(socket))
    }

    /// Some images make `/tmp` itself a link, which leads where it does for the JVM and never out of its root.
    pub(super) fn temporary_directory(&self) -> Result<OwnedFd> {
        let directory = self.resolve(Path::new("/tmp"), ResolveFlags::NO_MAGICLINKS);
        Ok(directory.with_context(|| format!("cannot open the /tmp of JVM {}", self.pid))?.into())
    }

    fn resolve(&self, path: &Path, links: ResolveFlags) -> Result<File> {
        let (root, flags) = (File::open(self.entry("root"))?, OFlags::PATH | OFlags::CLOEXEC);
        Ok(rustix::fs::openat2(root, path, flags, Mode::empty(), ResolveFlags::IN_ROOT | links)?.into())
    }

    /// Runs `work` with the JVM's user and groups. A JVM in a user namespace would not know our root for root.
    pub(super) fn as_owner<T: Send>(&self, work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
        if !geteuid().is_root() || self.uid == 0 {
            return work();
        }
        let (uid, gid) = (Uid::from_raw(self.uid), Gid::from_raw(self.gid));
        let groups: Vec<Gid> = self.groups.iter().copied().map(Gid::from_raw).collect();
        // Linux keeps credentials per thread, so they end with this one. Its real uid stays root's, which
        // keeps the user from signalling it.
        let switched = || {
            rustix::thread::set_thread_groups(&groups)
                .and_then(|()| rustix::thread::set_thread_res_gid(None, gid, None))
                .and_then(|()| rustix::thread::set_thread_res_uid(None, uid, None))
                .context("cannot act as the JVM's user, which takes the SETUID and SETGID capabilities")?;
            work()
        };
        thread::scope(|scope| scope.spawn(switched).join()).map_err(|_| anyhow!("a thread panicked"))?
    }
}

fn create(directory: &OwnedFd, name: &str) -> io::Result<File> {
    let flags = OFlags::WRONLY | OFlags::CREATE | OFlags::EXCL | OFlags::CLOEXEC;
    Ok(rustix::fs::openat(directory, name, flags, Mode::RUSR | Mode::WUSR)?.into())
}
