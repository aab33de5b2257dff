#[derive(clap::Args)]
pub struct StatusArgs {}

impl StatusArgs {
    pub fn run(self) -> anyhow::Result<std::process::ExitCode> {
        anyhow::bail!("this command is not built yet")
    }
}
#[derive(clap::Args)]
pub struct StopArgs {}

impl StopArgs {
    pub fn run(self) -> anyhow::Result<std::process::ExitCode> {
        anyhow::bail!("this command is not built yet")
    }
}
#[derive(clap::Args)]
pub struct MarkArgs {}

impl MarkArgs {
    pub fn run(self) -> anyhow::Result<std::process::ExitCode> {
        anyhow::bail!("this command is not built yet")
    }
}
