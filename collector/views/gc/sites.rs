//! What a row of these views is. A site is split by caller and class, or `Arrays.copyOf` would lump a leak
//! together with everyone else's garbage.

use foldhash::HashMap;
use serde::Serialize;

use crate::profile::{ClassId, FrameId, Nearest, Profile, Sample};
use crate::report::{Table, units};
use crate::views::{By, Grouping, Key};

pub struct Sites<'a> {
    profile: &'a Profile,
    grouping: Grouping<'a>,
    /// None unless rows are sites.
    callers: Option<Nearest>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Site(Key, Option<FrameId>, ClassId);

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Label {
    pub name: String,
    /// The nearest application frame, if that is not the site itself.
    pub caller: Option<String>,
    pub class: Option<String>,
}

impl<'a> Sites<'a> {
    pub fn new(profile: &'a Profile, by: By) -> Self {
        let callers = (by == By::Site).then(|| profile.callers());
        Sites { profile, grouping: Grouping::new(profile, by), callers }
    }

    /// In an order that is the same on every run.
    pub fn group<T>(
        &self,
        items: impl Iterator<Item = T>,
        sample: impl Fn(&T) -> &Sample,
    ) -> Vec<(Site, Vec<T>)> {
        let mut groups: HashMap<Site, Vec<T>> = HashMap::default();
        for item in items {
            groups.entry(self.site(sample(&item))).or_default().push(item);
        }
        let mut groups: Vec<_> = groups.into_iter().collect();
        groups.sort_unstable_by_key(|&(site, _)| site);
        groups
    }

    pub fn site(&self, sample: &Sample) -> Site {
        let key = self.grouping.key(sample);
        match &self.callers {
            Some(callers) => Site(key, callers.of(sample.stack), sample.class),
            None => Site(key, None, ClassId::default()),
        }
    }

    pub fn label(&self, Site(key, caller, class): Site) -> Label {
        let name = self.grouping.name(key);
        let caller = caller.map(|frame| self.profile.site_name(frame)).filter(|caller| *caller != name);
        let class = Some(self.profile.classes[class].clone()).filter(|class| !class.is_empty());
        Label { name, caller, class }
    }
}

impl Label {
    pub fn add_row(&self, table: &mut Table, figures: impl IntoIterator<Item = String>, remarks: &[String]) {
        let row = table.row(figures, &self.name);
        let origin = [self.class.clone(), self.caller.as_ref().map(|caller| format!("from {caller}"))];
        for line in origin.iter().flatten().chain(remarks) {
            row.detail(line);
        }
    }
}

pub fn add_remainder(table: &mut Table, omitted_rows: usize) {
    if omitted_rows > 0 {
        table.row([], format!("{} more; --top shows them", units::count(omitted_rows as u64)));
    }
}
