use anyhow::Result;
use casebook_course::exit::Exit;

use super::sandbox_options::SandboxOptions;

#[derive(clap::Args)]
#[group(skip)]
pub struct Hunt {
    #[command(flatten)]
    verb: casebook_teach::hunting::hunt::Hunt,
    #[command(flatten)]
    sandbox: SandboxOptions,
}

impl Hunt {
    pub fn run(mut self) -> Result<Exit> {
        self.verb.containment = self.sandbox.into();
        self.verb.run()
    }
}
