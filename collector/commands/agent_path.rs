#[derive(clap::Args)]
pub struct Args {}

impl Args {
    pub fn run(self) -> anyhow::Result<std::process::ExitCode> {
        println!("{}", env!("HEAPSIP_AGENT_LIBRARY"));
        Ok(std::process::ExitCode::SUCCESS)
    }
}
