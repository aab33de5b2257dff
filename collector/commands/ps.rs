use std::io::{BufWriter, Write, stdout};
use std::process::ExitCode;

use crate::process::jvm::Jvm;
use crate::process::users;
use crate::report::{printable, say, units};

/// One line per JVM, uncut, for grep and awk. It reads `/proc` only, so no JVM can hold it up.
pub fn run() -> anyhow::Result<ExitCode> {
    let header = ["PID", "USER", "JAVA", "UPTIME", "AGENT", "MAIN"].map(String::from);
    let rows: Vec<[String; 6]> = [header].into_iter().chain(Jvm::all()?.iter().map(row)).collect();
    let widths = [0, 1, 2, 3, 4].map(|column| rows.iter().map(|row| row[column].len()).max().unwrap_or(0));
    let mut out = BufWriter::new(stdout());
    for [cells @ .., main] in &rows {
        cells.iter().zip(widths).try_for_each(|(cell, width)| write!(out, "{cell:width$}  "))?;
        writeln!(out, "{main}")?;
    }
    out.flush()?;
    if rows.len() == 1 {
        say("found no JVM; those of other users show only to root, and a container sees only its own");
    }
    Ok(ExitCode::SUCCESS)
}

fn row(jvm: &Jvm) -> [String; 6] {
    let cells = [
        Some(jvm.pid.to_string()),
        Some(users::name(jvm.uid)),
        jvm.version(),
        jvm.uptime().map(|time| units::duration(time.as_secs_f64()).replace(' ', "")),
        jvm.agent_library().map(|_| "loaded".into()),
        Some(jvm.main_class()),
    ];
    let shown = |cell: String| printable(&cell).chars().take(200).collect();
    cells.map(|cell| cell.filter(|cell| !cell.is_empty()).map_or("-".into(), shown))
}
