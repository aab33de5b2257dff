//! What stands at the top of a page.

use serde::Serialize;

use super::{DiffSide, shown};
use crate::profile::{Event, Profile};
use crate::report::{Document, shell_words, units};
use crate::stats::{Audit, Estimate};
use crate::views;

#[derive(Serialize)]
pub struct Summary {
    title: String,
    subtitle: String,
    cards: Vec<Card>,
    notes: Vec<String>,
    /// The header of the text report.
    details: String,
}

#[derive(Serialize)]
struct Card {
    label: String,
    value: String,
    detail: String,
    good: Option<bool>,
}

pub fn label(event: Event) -> &'static str {
    match event {
        Event::Alloc => "Allocation",
        Event::Cpu => "CPU time",
        Event::Lock => "Lock wait",
        Event::Wall => "Wall time",
    }
}

impl Summary {
    pub fn of(profile: &Profile) -> Summary {
        let summary = views::Summary::of(profile, None);
        let mut cards = vec![total(profile, &summary.audit)];
        cards.extend(rate(profile, &summary.audit));
        if profile.event == Event::Alloc {
            cards.extend([reconciliation(profile, &summary.audit), losses(&summary.audit)]);
        }
        cards.extend(pauses(profile));
        let jvm = profile.recordings.first().and_then(|it| it.header.jvm.clone()).unwrap_or_default();
        let count = profile.recordings.len();
        let context = [
            if count > 1 { format!("and {} more", count - 1) } else { String::new() },
            format!("{} {}", jvm.name, jvm.version).trim().into(),
            jvm.collector,
            shell_words(&profile.slice),
        ];
        let context = context.iter().filter(|part| !part.is_empty()).map(|part| shown(part));
        Summary {
            title: shown(if jvm.main_class.is_empty() { "Profile" } else { &jvm.main_class }),
            subtitle: context.collect::<Vec<_>>().join(" · "),
            cards,
            notes: summary.warnings.iter().chain(&summary.audit.advice).map(|note| shown(note)).collect(),
            details: details(&summary),
        }
    }

    pub fn of_diff(base: DiffSide, new: DiffSide, unit: &str, notes: &[String]) -> Summary {
        let card = |(name, side): (&str, DiffSide)| {
            let total: Estimate = side.profile.samples.iter().sum();
            let value = format!("{} {unit}", units::bytes(total.weight as f64 * side.scale));
            Card::new(
                name,
                value,
                format!("{}, {}", shown(side.label), units::plural(total.samples, "sample")),
            )
        };
        Summary {
            title: format!("{} → {}", shown(base.label), shown(new.label)),
            subtitle: "Differential flame graph".into(),
            cards: [("Base", base), ("New", new)].map(card).into(),
            notes: notes.iter().map(|note| shown(note)).collect(),
            details: [base, new].map(|side| details(&views::Summary::of(side.profile, None))).join("\n"),
        }
    }
}

impl Card {
    fn new(label: &str, value: String, detail: String) -> Card {
        Card { label: label.into(), value, detail, good: None }
    }
}

fn details(summary: &views::Summary) -> String {
    let mut document = Document::default();
    summary.describe(&mut document);
    document.text()
}

fn total(profile: &Profile, audit: &Audit) -> Card {
    let [value, low, high] =
        [audit.bytes, audit.bytes_low, audit.bytes_high].map(|it| units::weight(profile.event, it as f64));
    Card::new(label(profile.event), value, format!("95%: {low} to {high}"))
}

fn rate(profile: &Profile, audit: &Audit) -> Option<Card> {
    let seconds = Some(audit.duration_seconds).filter(|&seconds| seconds > 0.0)?;
    let per = |whole: f64| units::weight(profile.event, audit.bytes as f64 / whole);
    let each = profile.operation_total().map(|count| format!(" · {} per operation", per(count as f64)));
    let label = if profile.recordings.len() > 1 { "Mean rate of a recording" } else { "Rate" };
    let detail = format!("over {}{}", units::duration(seconds), each.unwrap_or_default());
    Some(Card::new(label, format!("{}/s", per(seconds)), detail))
}

fn reconciliation(profile: &Profile, audit: &Audit) -> Card {
    const LABEL: &str = "The JVM's exact count";
    let Some(reconciliation) = &audit.reconciliation else {
        let reason = if profile.filtered { "it covers more than this slice" } else { "none for this window" };
        return Card::new(LABEL, "–".into(), reason.into());
    };
    let verdict = reconciliation.verdict();
    let detail = format!("estimate {:+.1}%, {verdict}", 100.0 * reconciliation.error().unwrap_or(0.0));
    Card { good: audit.agrees, ..Card::new(LABEL, units::bytes(reconciliation.counter as f64), detail) }
}

fn losses(audit: &Audit) -> Card {
    let unattributed =
        audit.unattributed_loss().map(|bytes| ("unattributed", bytes as f64 / audit.bytes as f64));
    let shares = audit.losses.iter().map(|loss| (loss.kind, loss.share));
    let shares = shares.chain(unattributed);
    let parts: Vec<_> = shares.map(|(kind, share)| format!("{kind} {}", units::share(share, 1.0))).collect();
    let detail = if parts.is_empty() { "no cut stacks, no gaps".into() } else { parts.join(" · ") };
    let [lost, all] =
        [audit.lost_samples, audit.samples.saturating_add(audit.lost_samples)].map(units::count);
    let card = Card::new("Lost samples", format!("{lost} of {all}"), detail);
    Card { good: if audit.lost_samples > 0 { Some(false) } else { parts.is_empty().then_some(true) }, ..card }
}

fn pauses(profile: &Profile) -> Option<Card> {
    let seconds =
        || profile.recordings.iter().flat_map(|it| &it.pauses).map(|pause| pause.micros as f64 / 1e6);
    let longest = units::duration(seconds().reduce(f64::max)?);
    let detail = format!("{} in all · longest {longest}", units::count(seconds().count() as u64));
    Some(Card::new("GC pauses", units::duration(seconds().sum()), detail))
}
