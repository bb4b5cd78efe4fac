//! `cargo xtask mark`.

use std::path::PathBuf;

use anstream::println;
use anyhow::Result;
use casebook_course::exit::Exit;
use casebook_teach::browser::{self, Desk, Server};

/// Mark by hand in a browser, with a rubric and comments on lines
///
/// It needs only the folder of results, or a copy of it, and runs no student's code.
#[derive(clap::Args)]
pub struct Mark {
    /// The folder that `grade` wrote
    results: PathBuf,
    /// Your name, which each mark records [default: your login and your machine's name]
    #[arg(long = "as", value_name = "NAME")]
    marker: Option<String>,
    /// The port on the loopback address [default: a free one]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Only print the page's address
    #[arg(long)]
    no_open: bool,
    /// Bring the totals, the uploads and the feedback up to date, and serve no page
    #[arg(long, conflicts_with_all = ["marker", "port", "no_open"])]
    update: bool,
}

impl Mark {
    pub fn run(self) -> Result<Exit> {
        if self.update {
            let announcement = browser::update(&self.results)?;
            println!("{}", announcement.lines.join("\n"));
            return Ok(announcement.exit);
        }
        let desk = Desk::open(&self.results, self.marker.as_deref())?;
        println!("{}", desk.introduction());
        let server = Server::bind(desk, self.port.unwrap_or(0))?;
        println!("open {}", server.url());
        println!("stop with Ctrl-C");
        if !self.no_open
            && let Err(error) = server.open_in_browser()
        {
            println!("{error}; open that address yourself");
        }
        server.run();
        Ok(Exit::Done)
    }
}
