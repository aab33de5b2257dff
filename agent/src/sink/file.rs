//! Writes batches to a file, or to a series of them.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Seek, SeekFrom, Write};
use std::os::unix::fs::{FileTypeExt, OpenOptionsExt};
use std::path::{self, Path, PathBuf};

use heapsip_proto::options::Options;
use heapsip_proto::{files, framing};

use super::rotation::Rotation;
use super::{Health, Packet, Sink};
use crate::guard::warn;

/// Kept free under `maxsize` for a last batch that says how the capture ended.
const END_RESERVE: u64 = 4096;

pub struct FileSink {
    /// None between the files of a series.
    file: Option<File>,
    path: PathBuf,
    size: u64,
    max_size: u64,
    rotation: Option<Rotation>,
    health: Health,
}

impl FileSink {
    pub fn given(file: File, path: PathBuf, options: &Options) -> FileSink {
        FileSink {
            file: Some(file),
            path,
            size: 0,
            max_size: options.max_size,
            rotation: None,
            health: Health::default(),
        }
    }

    pub fn create(wanted: &Path, options: &Options) -> Result<FileSink, String> {
        let create = || {
            let wanted = path::absolute(wanted)?;
            let mut rotation =
                options.rotate.map(|period| Rotation::new(&wanted, period, options)).transpose()?;
            let (file, path) = match &mut rotation {
                Some(rotation) => rotation.next_file()?,
                None => create_single(&wanted, options.overwrite)?,
            };
            io::Result::Ok(FileSink { rotation, ..FileSink::given(file, path, options) })
        };
        create().map_err(|error| format!("cannot write {}: {error}; nothing is recorded", wanted.display()))
    }

    fn append(&mut self, packet: &Packet) -> io::Result<()> {
        let bytes = (framing::PREAMBLE_LEN + packet.frame.len()) as u64;
        let mut size = self.size;
        if let Some(rotation) = &mut self.rotation {
            size += rotation.make_room(self.size + bytes + END_RESERVE, self.max_size)?;
        }
        let reserve = if packet.is_last_resort { 0 } else { END_RESERVE };
        if size + bytes + reserve > self.max_size || (self.health.is_full && !packet.is_last_resort) {
            self.health.is_full = self.rotation.is_none();
            return Err(io::Error::other(
                "it has reached maxsize; raise that, or use rotate to keep the newest",
            ));
        }
        let file = match (&mut self.file, &mut self.rotation) {
            (Some(file), _) => file,
            (none, rotation) => {
                let (file, path) = rotation.as_mut().ok_or(io::ErrorKind::NotFound)?.next_file()?;
                self.path = path;
                none.insert(file)
            }
        };
        let preamble: &[u8] = if self.size == 0 { &framing::preamble() } else { &[] };
        if let Err(error) = file.write_all(preamble).and_then(|()| file.write_all(&packet.frame)) {
            // Half a frame would hide every later one.
            if file.set_len(self.size).and_then(|()| file.seek(SeekFrom::Start(self.size))).is_err() {
                self.health.is_full = error.kind() == io::ErrorKind::BrokenPipe;
            }
            return Err(error);
        }
        self.size += (preamble.len() + packet.frame.len()) as u64;
        Ok(())
    }
}

fn create_single(path: &Path, overwrite: bool) -> io::Result<(File, PathBuf)> {
    match fs::symlink_metadata(path).map(|metadata| metadata.file_type()) {
        Ok(kind) if kind.is_dir() => return Err(io::ErrorKind::IsADirectory.into()),
        Ok(kind) if kind.is_char_device() => {
            let flags = libc::O_NOFOLLOW | libc::O_NONBLOCK | libc::O_NOCTTY;
            return Ok((OpenOptions::new().write(true).custom_flags(flags).open(path)?, path.into()));
        }
        // A pipe could block the flusher for ever, and a link could lead anywhere.
        Ok(kind) if !kind.is_file() => {
            return Err(io::Error::other("it is a link, pipe or socket, not a file"));
        }
        Ok(_) if overwrite => fs::remove_file(path)?,
        _ => {}
    }
    let (file, free) = files::create_next_free(path)?;
    if free != path {
        warn(&format!("{} exists, so this capture goes to {}", path.display(), free.display()));
    }
    files::announce(&free);
    Ok((file, free))
}

impl Sink for FileSink {
    fn destination(&self) -> String {
        self.path.display().to_string()
    }

    fn health(&mut self) -> &mut Health {
        &mut self.health
    }

    fn should_rotate(&mut self) -> bool {
        // Deleting the oldest file must leave most of what `maxsize` allows.
        self.rotation.as_ref().is_some_and(|rotation| rotation.is_due() || self.size > self.max_size / 4)
    }

    fn write(&mut self, packet: Packet) {
        let outcome = self.append(&packet);
        self.health.needs_segment = outcome.is_err();
        match outcome {
            Ok(()) if self.health.is_full => {}
            Ok(()) => self.health.problem.clear(),
            Err(error) => {
                self.health.lose(&packet);
                self.health.complain(format!("cannot write {}: {error}", self.path.display()));
            }
        }
        if let Some(rotation) = self.rotation.as_mut().filter(|_| packet.rotates && self.size > 0) {
            rotation.close_file(std::mem::take(&mut self.size));
            self.file = None;
        }
    }
}
