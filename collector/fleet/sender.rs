//! Empties the spool, oldest period first.

use std::time::Duration;

use anyhow::Result;

use super::client::{Answer, Client, Request};
use super::parts::Period;
use super::spool::{Entry, Spool};
use crate::formats;
use crate::report::{say, units};

const FIRST_WAIT: Duration = Duration::from_millis(500);
const LONGEST_WAIT: Duration = Duration::from_secs(30);
const LONGEST_REQUESTED_WAIT: Duration = Duration::from_secs(600);

pub fn run(client: &Client, spool: &Spool) {
    let mut sender = Sender { client, spool, trouble: None };
    loop {
        let entry = spool.oldest();
        if let Err(error) = sender.send_period(entry) {
            say(format!("a spooled period is not pushed: {error:#}"));
            spool.tally(|totals| totals.dropped_periods += 1);
        }
        spool.remove(entry);
    }
}

struct Sender<'a> {
    client: &'a Client,
    spool: &'a Spool,
    /// What was last said of an outage, so that it is said once.
    trouble: Option<String>,
}

impl Sender<'_> {
    fn send_period(&mut self, mut entry: Entry) -> Result<()> {
        let limits = self.client.limits();
        let mut period = Period::new(formats::load(&[self.spool.path(entry)])?, limits.depth);
        let (mut most_rows, mut most_bytes) = (limits.rows, limits.bytes);
        while entry.rows_sent < period.rows() {
            let (part, rows) = period.part(entry.rows_sent, most_rows, entry.parts_sent);
            let request = self.client.encode(part, entry.pid)?;
            // Aims a little low, since rows differ in size.
            let fitting = |bytes: usize| (rows * bytes / request.bytes.max(1) * 9 / 10).clamp(1, limits.rows);
            most_rows = fitting(most_bytes);
            if request.bytes > most_bytes && rows > 1 {
                continue;
            }
            match self.deliver(&request, entry) {
                Answer::Later { .. } => return Ok(()),
                Answer::TooLarge(_) if rows > 1 => {
                    most_bytes = request.bytes / 2;
                    most_rows = fitting(most_bytes);
                    continue;
                }
                Answer::Taken(warning) => {
                    warning.inspect(|warning| say(format!("{} warns: {warning}", self.client.endpoint.url)));
                    self.spool.tally(|totals| totals.taken_requests += 1);
                }
                Answer::TooLarge(reason) | Answer::Refused(reason) => {
                    let bytes = part.samples.iter().map(|sample| sample.weight as f64).sum();
                    say(format!(
                        "{} refused a profile of {} allocated, which is not sent again: {reason}",
                        self.client.endpoint.url,
                        units::bytes(bytes)
                    ));
                    self.spool.tally(|totals| totals.refused_requests += 1);
                }
            }
            entry = self.spool.advance(entry, rows);
            std::thread::sleep(Duration::from_secs_f64(request.bytes as f64 / limits.bytes_per_second));
        }
        Ok(())
    }

    /// Answers `Later` only if the period has had to leave the spool meanwhile.
    fn deliver(&mut self, request: &Request, entry: Entry) -> Answer {
        let url = &self.client.endpoint.url;
        let mut backoff = FIRST_WAIT;
        loop {
            let last_chance = self.spool.is_draining();
            let answer = self.client.send(request);
            let Answer::Later { reason, wait } = &answer else {
                self.trouble.take().inspect(|_| say(format!("{url} answers again")));
                return answer;
            };
            self.spool.tally(|totals| totals.failed_requests += 1);
            if self.trouble.replace(reason.clone()).as_ref() != Some(reason) {
                say(format!("cannot push to {url}, so periods wait in the spool: {reason}"));
            }
            // The jitter keeps a fleet from coming back all at once.
            let pause = backoff.mul_f64(0.5 + fastrand::f64() / 2.0);
            let requested = wait.unwrap_or_default().min(LONGEST_REQUESTED_WAIT);
            self.spool.rest(pause.max(requested), last_chance || wait.is_some());
            if !self.spool.holds(entry) {
                return answer;
            }
            backoff = LONGEST_WAIT.min(backoff * 2);
        }
    }
}
