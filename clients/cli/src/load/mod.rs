//! The `load` command.

#[derive(clap::Args)]
pub struct Arguments {}

pub async fn run(_: Arguments) -> anyhow::Result<()> {
    anyhow::bail!("this build has no load tool")
}
