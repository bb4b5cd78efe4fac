//! The arguments, the output and the exit code.

use std::env;
use std::path::PathBuf;
use std::process::ExitCode;

use super::error::Error;
use super::report::View;

pub struct Options {
    pub folder: PathBuf,
    pub view: View,
}

/// Prints all that `work` gives, or only its error.
pub fn run(work: fn(&Options) -> Result<String, Error>) -> ExitCode {
    let Some(options) = options(env::args().skip(1)) else {
        eprintln!("usage: kitchen-order [--needs] [FOLDER]");
        return ExitCode::from(2);
    };
    match work(&options) {
        Ok(text) => {
            print!("{text}");
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}

fn options(args: impl Iterator<Item = String>) -> Option<Options> {
    let mut folder = None;
    let mut view = View::Order;
    for arg in args {
        if arg == "--needs" {
            view = View::Needs;
        } else if arg.starts_with('-') || folder.is_some() {
            return None;
        } else {
            folder = Some(PathBuf::from(arg));
        }
    }
    Some(Options { folder: folder.unwrap_or_default(), view })
}
