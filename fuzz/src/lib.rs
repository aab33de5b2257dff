//! What several fuzz targets share.

mod batches;

use std::hint::black_box;
use std::io::Write;

use heapsip::formats;
use heapsip::profile::{Event, Profile};
use heapsip::views::gc::{Large, Live, Timeline};
use heapsip::views::{self, Options, Report, Tree, Types, View};

pub use batches::mutate_capture;

/// Opens a file as `heapsip report` does, and lays out each view of each event in it.
pub fn report(contents: &[u8]) {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(contents).unwrap();
    let Ok(mut profile) = formats::load(&[file.path().into()]) else { return };
    black_box(views::default_report(&profile, &[], None).text());
    // One more view for each input keeps the runs short.
    let options = Options::default();
    match contents.len() % 8 {
        0 => lay_out(&profile, Types::of(&profile, &options)),
        1 => lay_out(&profile, Tree::of(&profile, &options)),
        2 => lay_out(&profile, Timeline::of(&profile, &options)),
        3 => lay_out(&profile, Large::of(&profile, &options)),
        4 if profile.live.recorded() => lay_out(&profile, Live::of(&profile, &options)),
        5 => drop(formats::jfr::write(&profile, &mut std::io::sink())),
        _ => {}
    }
    for event in profile.events().into_iter().filter(|&event| event != Event::Alloc) {
        profile.select(event);
        black_box(views::default_report(&profile, &[], None).text());
    }
}

fn lay_out(profile: &Profile, view: impl View) {
    black_box(Report::new(profile, &[], &Options::default(), view).document().text());
}
