//! A judgement as JUnit XML, with a test case for each budget.

use super::{Judgement, Verdict};
use crate::report::printable;

/// An inconclusive check is an error, since CI servers show a skipped test as a success.
pub fn render(judgement: &Judgement) -> String {
    let obstacles = judgement.obstacles.iter().zip(1..);
    let obstacles = obstacles.map(|(it, number)| {
        (format!("captures: obstacle {number}"), Verdict::Inconclusive, it.message.clone())
    });
    let checks = judgement.checks.iter().map(|check| {
        let remedy = check.remedy.as_ref().map_or(String::new(), |remedy| format!(" {remedy}"));
        (
            format!("{}: at most {}", check.subject, check.limit),
            check.verdict,
            format!("{}{remedy}", check.message),
        )
    });
    let cases: Vec<_> = obstacles.chain(checks).collect();
    let count = |verdict| cases.iter().filter(|case| case.1 == verdict).count();
    let mut xml = format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n\
         <testsuite name=\"heapsip\" tests=\"{}\" failures=\"{}\" errors=\"{}\" skipped=\"0\" time=\"0\">\n",
        cases.len(),
        count(Verdict::Regression),
        count(Verdict::Inconclusive)
    );
    for (name, verdict, message) in &cases {
        let (name, message, kind) = (escape(name), escape(message), verdict.name());
        let body = match verdict {
            Verdict::Pass => format!("<system-out>{message}</system-out>"),
            Verdict::Regression => {
                format!("<failure type=\"{kind}\" message=\"{message}\">{message}</failure>")
            }
            Verdict::Inconclusive => {
                format!("<error type=\"{kind}\" message=\"{message}\">{message}</error>")
            }
        };
        xml += &format!(
            "  <testcase classname=\"heapsip\" name=\"{name}\" time=\"0\">\n    {body}\n  </testcase>\n"
        );
    }
    xml + "</testsuite>\n"
}

fn escape(text: &str) -> String {
    let text = printable(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
