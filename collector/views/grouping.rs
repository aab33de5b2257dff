//! What `--by` means: the row that each sample belongs to.

use std::cmp::Reverse;

use foldhash::HashMap;
use heapsip_proto::names::thread_group;
use serde::Serialize;

use crate::profile::{FrameId, Id, Nearest, Profile, Sample, StackId, Table, UNKNOWN};
use crate::stats::Estimate;

pub const UNLABELLED: &str = "[unlabelled]";
pub const NO_APPLICATION_FRAME: &str = "[no application frame]";

#[derive(Clone, Copy, Debug, PartialEq, Serialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum By {
    /// The allocating method and line
    Site,
    Method,
    /// Of the allocated objects
    Class,
    /// The nearest line of the application's own code
    Caller,
    /// The threads of a pool share a row
    Thread,
    /// As labelled through heapsip.jar
    Operation,
    Stack,
}

/// Samples have the same key when their rows have the same name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key(u32);

impl Id for Key {
    fn from_index(index: usize) -> Self {
        Key(index as u32)
    }

    fn index(self) -> usize {
        self.0 as usize
    }
}

pub struct Grouping<'a> {
    profile: &'a Profile,
    by: By,
    names: Table<Key, String>,
    /// By the id of the frame, class, thread or operation. The default key means that the sample has none.
    keys: Vec<Key>,
    /// By leaf frame, for such samples.
    fallbacks: Vec<Key>,
    callers: Option<Nearest>,
}

impl<'a> Grouping<'a> {
    pub fn new(profile: &'a Profile, by: By) -> Self {
        let mut names = Table::default();
        let frames = || profile.frames.iter().map(|(frame, _)| frame);
        let mut intern = |all: &mut dyn Iterator<Item = String>| -> Vec<Key> {
            all.map(|name| names.intern(name)).collect()
        };
        let keys = match by {
            By::Site | By::Caller | By::Stack => intern(&mut frames().map(|frame| profile.site_name(frame))),
            By::Method => intern(&mut frames().map(|frame| profile.method_of(frame).full_name())),
            By::Class => intern(&mut profile.classes.iter().map(|(_, name)| name.clone())),
            By::Thread => intern(&mut thread_rows(profile).into_iter()),
            By::Operation => intern(&mut profile.operations.iter().map(|(_, name)| name.clone())),
        };
        let fallbacks = intern(&mut frames().map(|leaf| fallback(profile, by, leaf).into()));
        let callers = (by == By::Caller).then(|| profile.callers());
        Grouping { profile, by, names, keys, fallbacks, callers }
    }

    #[inline]
    pub fn key(&self, sample: &Sample) -> Key {
        let leaf = || self.profile.stacks.leaf(sample.stack).index();
        let id = match self.by {
            By::Site | By::Method => leaf(),
            By::Caller => {
                self.callers.as_ref().and_then(|it| it.of(sample.stack)).unwrap_or_default().index()
            }
            By::Class => sample.class.index(),
            By::Thread => sample.thread.index(),
            By::Operation => sample.operation.index(),
            By::Stack => return Key(sample.stack.0),
        };
        if self.keys[id] == Key::default() { self.fallbacks[leaf()] } else { self.keys[id] }
    }

    /// That of a stack is its sites, root first, joined by semicolons.
    pub fn name(&self, key: Key) -> String {
        match self.by {
            By::Stack if key == Key::default() => UNKNOWN.into(),
            By::Stack => {
                let mut sites: Vec<&str> = self.sites(key).collect();
                sites.reverse();
                sites.join(";")
            }
            _ => self.names[key].clone(),
        }
    }

    /// Of a key by stack, leaf first.
    pub(super) fn sites(&self, key: Key) -> impl Iterator<Item = &str> {
        self.profile.stacks.frames(StackId(key.0)).map(|frame| self.names[self.keys[frame.index()]].as_str())
    }

    /// Largest first.
    pub fn rank<'s>(&self, samples: impl IntoIterator<Item = &'s Sample>) -> Vec<(Key, Estimate)> {
        let mut sums: HashMap<Key, Estimate> = HashMap::default();
        for sample in samples {
            *sums.entry(self.key(sample)).or_default() += sample.into();
        }
        let mut ranked: Vec<_> = sums.into_iter().collect();
        ranked.sort_unstable_by_key(|&(key, sum)| (Reverse(sum.weight), key));
        ranked
    }
}

/// Bytes that no sample placed keep their stand-in's name.
fn fallback(profile: &Profile, by: By, leaf: FrameId) -> &str {
    let method = profile.method_of(leaf);
    match by {
        By::Operation => UNLABELLED,
        _ if method.class.is_empty() && method.name.starts_with('[') => &method.name,
        By::Caller => NO_APPLICATION_FRAME,
        _ => UNKNOWN,
    }
}

/// For each thread, its pool's name; or its own, if no other thread with samples is of that pool.
fn thread_rows(profile: &Profile) -> Vec<String> {
    let mut sampled = vec![false; profile.threads.id_limit()];
    profile.samples.iter().for_each(|sample| sampled[sample.thread.index()] = true);
    let mut sizes: HashMap<String, usize> = HashMap::default();
    for (id, thread) in profile.threads.iter() {
        *sizes.entry(thread_group(&thread.name)).or_default() += usize::from(sampled[id.index()]);
    }
    let row = |name: &String| Some(thread_group(name)).filter(|pool| sizes[pool] > 1).unwrap_or(name.clone());
    profile.threads.iter().map(|(_, thread)| row(&thread.name)).collect()
}
