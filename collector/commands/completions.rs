use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, ValueEnum};
use clap_complete::Shell;
use clap_mangen::Man;

#[derive(clap::Args)]
pub struct Args {
    /// A shell, or man for the man page
    #[arg(ignore_case = true)]
    kind: Kind,
}

#[derive(Clone, Copy, ValueEnum)]
enum Kind {
    Bash,
    Zsh,
    Fish,
    Man,
}

impl Args {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let mut command = super::Command::command();
        // clap_complete panics on a failed write, as to a closed pipe, so it writes to memory.
        let mut text = Vec::new();
        let mut complete = |shell: Shell| clap_complete::generate(shell, &mut command, "heapsip", &mut text);
        match self.kind {
            Kind::Bash => complete(Shell::Bash),
            Kind::Zsh => complete(Shell::Zsh),
            Kind::Fish => complete(Shell::Fish),
            Kind::Man => man_page(command, &mut text)?,
        }
        io::stdout().write_all(&text)?;
        Ok(ExitCode::SUCCESS)
    }
}

/// One page, with a section for each command.
fn man_page(command: clap::Command, page: &mut Vec<u8>) -> io::Result<()> {
    let mut command = command.disable_help_subcommand(true);
    command.build();
    let main = Man::new(command.clone());
    main.render_title(page)?;
    main.render_name_section(page)?;
    main.render_synopsis_section(page)?;
    for subcommand in command.get_subcommands() {
        writeln!(page, ".SH \"HEAPSIP {}\"", subcommand.get_name().to_uppercase())?;
        let (man, mut parts) = (Man::new(subcommand.clone()), Vec::new());
        man.render_synopsis_section(&mut parts)?;
        man.render_description_section(&mut parts)?;
        man.render_options_section(&mut parts)?;
        // The parts' own headings would rank beside the command's.
        for line in String::from_utf8_lossy(&parts).lines() {
            writeln!(page, "{}", if line.starts_with(".SH ") { ".PP" } else { line })?;
        }
    }
    page.write_all(EXIT_STATUS.as_bytes())
}

const EXIT_STATUS: &str = ".SH \"EXIT STATUS\"
0 for success, 1 for a regression (check) or a failed control (selftest), 2 for bad usage or unusable input,
and 3 for an inconclusive check. run exits as its command did.
";
