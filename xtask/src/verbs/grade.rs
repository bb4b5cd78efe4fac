use anyhow::Result;
use casebook_course::exit::Exit;

use super::sandbox_options::SandboxOptions;

#[derive(clap::Args)]
#[group(skip)]
pub struct Grade {
    #[command(flatten)]
    verb: casebook_teach::grade::Grade,
    #[command(flatten)]
    sandbox: SandboxOptions,
}

impl Grade {
    pub fn run(mut self) -> Result<Exit> {
        self.verb.containment = self.sandbox.into();
        self.verb.run()
    }
}
