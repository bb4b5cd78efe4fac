use anyhow::Result;
use casebook_course::exit::Exit;

use super::sandbox_options::SandboxOptions;

#[derive(clap::Args)]
#[group(skip)]
pub struct Handout {
    #[command(flatten)]
    verb: casebook_teach::handouts::Handout,
    #[command(flatten, next_help_heading = "For the trial of grading")]
    sandbox: SandboxOptions,
}

impl Handout {
    pub fn run(mut self, tools: casebook_teach::embedded::Embedded) -> Result<Exit> {
        self.verb.containment = self.sandbox.into();
        self.verb.run(tools)
    }
}
