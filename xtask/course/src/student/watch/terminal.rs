//! Reads the keyboard and draws the screen, or uses pipes in their place.

use std::io::{self, IsTerminal, Read, Write};
use std::sync::mpsc::Sender;

use anyhow::Result;
use crossterm::event::{self, KeyCode, KeyEventKind, KeyModifiers};
use crossterm::{cursor, execute, queue, terminal};

use super::event::Event;

/// This gives the screen back when it is dropped.
pub(crate) struct Terminal {
    is_real: bool,
    last: Vec<String>,
}

impl Terminal {
    /// Sends each key as an event. Arrows come as `j` and `k`, and Ctrl-C as `q`.
    pub(crate) fn take(events: Sender<Event>) -> Result<Self> {
        let is_real = io::stdin().is_terminal() && io::stdout().is_terminal();
        let taken = Self { is_real, last: Vec::new() };
        if is_real {
            terminal::enable_raw_mode()?;
            execute!(io::stdout(), terminal::EnterAlternateScreen, terminal::DisableLineWrap, cursor::Hide)?;
            std::thread::spawn(move || {
                // A terminal that cannot be read has been closed, which counts as quitting.
                while events.send(event::read().map_or(Event::Key('q'), translate)).is_ok() {}
            });
        } else {
            let keys = io::BufReader::new(io::stdin()).bytes().map_while(Result::ok);
            std::thread::spawn(move || {
                for key in keys {
                    if events.send(Event::Key(key.into())).is_err() {
                        break;
                    }
                }
            });
        }
        Ok(taken)
    }

    /// Gives the columns and the rows. A pipe has no end to either.
    pub(crate) fn size(&self) -> (usize, usize) {
        let size =
            self.is_real.then(terminal::size).and_then(Result::ok).filter(|(columns, rows)| *columns > 0 && *rows > 0);
        size.map_or((usize::MAX, usize::MAX), |(columns, rows)| (columns.into(), rows.into()))
    }

    /// Draws `lines`. A pipe gets only what is `settled`: after each check, and whenever else it differs.
    pub(crate) fn show(&mut self, lines: Vec<String>, settled: bool) -> Result<()> {
        if self.is_real {
            // Codes that move the cursor must get through where colour does not.
            let has_colour = anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never;
            let mut frame = Vec::new();
            queue!(frame, cursor::MoveTo(0, 0), terminal::Clear(terminal::ClearType::FromCursorDown))?;
            let text =
                lines.iter().map(|line| if has_colour { line.clone() } else { casebook_engine::report::plain(line) });
            frame.extend(text.collect::<Vec<_>>().join("\r\n").bytes());
            io::stdout().write_all(&frame)?;
        } else if settled && lines != self.last {
            writeln!(anstream::stdout(), "{}\n", lines.join("\n"))?;
        }
        self.last = if settled { lines } else { Vec::new() };
        Ok(io::stdout().flush()?)
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if self.is_real {
            let _ = execute!(io::stdout(), cursor::Show, terminal::EnableLineWrap, terminal::LeaveAlternateScreen);
            let _ = terminal::disable_raw_mode();
        }
    }
}

fn translate(event: event::Event) -> Event {
    let event::Event::Key(key) = event else { return Event::Resized };
    Event::Key(match key.code {
        _ if key.kind == KeyEventKind::Release => ' ',
        KeyCode::Char('c' | 'd') if key.modifiers.contains(KeyModifiers::CONTROL) => 'q',
        KeyCode::Char(letter) => letter.to_ascii_lowercase(),
        KeyCode::Down => 'j',
        KeyCode::Up => 'k',
        KeyCode::Enter => '\r',
        KeyCode::Esc => '\x1b',
        _ => ' ',
    })
}
