//! Receives captures from many JVMs. Each connection has a thread, so one that stalls holds up no other.

mod connection;
mod ledger;
mod listener;
mod store;

use std::collections::{HashMap, HashSet};
use std::io::BufWriter;
use std::net::Shutdown;
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, Scope};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

use super::{say, signals};
use crate::fleet::Fleet;
use crate::formats::{self, Format};
pub use listener::{Guests, Listener};
pub use store::Store;

const MAX_CONNECTIONS: usize = 1000;
const POLL: Duration = Duration::from_millis(100);
/// How long agents get to close their files when the collector ends. They send a batch every half second.
const FAREWELL: Duration = Duration::from_secs(3);
/// An agent that fails keeps trying, so the same complaint is made only this often.
const REMINDER: Duration = Duration::from_secs(60);

pub struct Collector {
    store: Store,
    fleet: Fleet,
    period: Duration,
    formats: Vec<Format>,
    ending: Arc<AtomicBool>,
    connections: Mutex<HashMap<u64, Arc<UnixStream>>>,
    /// Held while a batch is in memory, so that memory does not grow with the number of JVMs.
    decoding: Mutex<()>,
    complaints: Mutex<(Instant, HashSet<String>)>,
}

/// One JVM's finished capture of one period.
struct Period {
    capture: PathBuf,
    pid: u32,
}

impl Collector {
    pub fn new(store: Store, fleet: Fleet, period: Duration, formats: Vec<Format>) -> Result<Collector> {
        // Each JVM takes up to three descriptors.
        let maximum = getrlimit(Resource::Nofile).maximum;
        setrlimit(Resource::Nofile, Rlimit { current: maximum, maximum })?;
        Ok(Collector {
            store,
            fleet,
            period,
            formats,
            ending: signals::end_request()?,
            connections: Mutex::default(),
            decoding: Mutex::default(),
            complaints: Mutex::new((Instant::now(), HashSet::new())),
        })
    }

    /// Serves until a signal asks for the end, and then finishes every file.
    pub fn serve(&self, listener: Listener) {
        let (finished, periods) = mpsc::channel();
        thread::scope(|scope| {
            // One at a time, for the sake of memory.
            scope.spawn(|| periods.into_iter().for_each(|period| self.publish(&period)));
            for id in (0..).take_while(|_| !self.ending.load(Relaxed)) {
                let admitted = listener.accept(POLL).and_then(|socket| {
                    socket.map_or(Ok(()), |socket| self.admit(scope, id, socket, finished.clone()))
                });
                if let Err(error) = admitted {
                    self.complain(format!("cannot take a connection: {error:#}"));
                    thread::sleep(POLL);
                }
            }
            drop((listener, finished));
            let deadline = Instant::now() + FAREWELL;
            while !lock(&self.connections).is_empty() && Instant::now() < deadline {
                thread::sleep(POLL / 10);
            }
            // Receipts must still go out: a stored batch without one would be sent to the next collector too.
            lock(&self.connections).values().for_each(|socket| drop(socket.shutdown(Shutdown::Read)));
        });
        self.fleet.finish();
    }

    fn admit<'scope>(
        &'scope self,
        scope: &'scope Scope<'scope, '_>,
        id: u64,
        socket: UnixStream,
        finished: Sender<Period>,
    ) -> Result<()> {
        let (socket, mut connections) = (Arc::new(socket), lock(&self.connections));
        ensure!(connections.len() < MAX_CONNECTIONS, "the limit of {MAX_CONNECTIONS} JVMs is reached");
        let served = socket.clone();
        thread::Builder::new().spawn_scoped(scope, move || {
            if let Err(error) = connection::serve(self, &served, &finished) {
                self.complain(format!("{error:#}"));
            }
            lock(&self.connections).remove(&id);
        })?;
        connections.insert(id, socket);
        Ok(())
    }

    fn publish(&self, Period { capture, pid }: &Period) {
        for outcome in [self.fleet.push(capture, *pid), self.write_profiles(capture)] {
            outcome.unwrap_or_else(|error| self.complain(format!("{error:#}")));
        }
    }

    fn write_profiles(&self, capture: &Path) -> Result<()> {
        if self.formats.is_empty() {
            return Ok(());
        }
        let profile = formats::load(&[capture.into()])?;
        for format in &self.formats {
            let path = capture.with_extension(format.extension());
            let write = || {
                let mut out =
                    BufWriter::with_capacity(1 << 16, self.store.create(&path.with_extension("part"))?);
                format.write(&profile, &mut out)?;
                out.into_inner().map_err(|failure| failure.into_error())?.rename(&path)
            };
            let written = write().with_context(|| format!("cannot write {}", path.display()));
            written.unwrap_or_else(|error| self.complain(format!("{error:#}")));
        }
        Ok(())
    }

    fn complain(&self, complaint: String) {
        let mut made = lock(&self.complaints);
        if made.0.elapsed() > REMINDER {
            *made = (Instant::now(), HashSet::new());
        }
        if made.1.len() < MAX_CONNECTIONS && made.1.insert(complaint.clone()) {
            say(complaint);
        }
    }
}

/// A panic in one connection's thread must not spread to the others.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
