//! The options of every verb that runs students' code.

use std::num::NonZero;
use std::path::PathBuf;

use casebook_teach::sandbox::settings::SandboxSettings;

#[derive(clap::Args)]
pub struct SandboxOptions {
    /// How many submissions to run at once [default: one for each processor]
    #[arg(long, short)]
    jobs: Option<NonZero<usize>>,
    /// A further folder that the sandbox lets submissions read, such as an unusual linker's
    #[arg(long, value_name = "DIR")]
    allow_read: Vec<PathBuf>,
    /// Run submissions with all your own rights. The results are marked
    #[arg(long, conflicts_with = "allow_read")]
    no_sandbox: bool,
}

impl From<SandboxOptions> for SandboxSettings {
    fn from(SandboxOptions { jobs, allow_read, no_sandbox }: SandboxOptions) -> Self {
        Self { jobs, allow_read, no_sandbox }
    }
}
