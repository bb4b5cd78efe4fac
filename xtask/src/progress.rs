//! Progress on stderr. It shows only in a terminal, and leaves nothing behind.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

fn styled(bar: ProgressBar, template: &str, message: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("the templates below are valid").progress_chars("#>-");
    let bar = bar.with_style(style).with_message(message.to_owned()).with_finish(ProgressFinish::AndClear);
    bar.enable_steady_tick(Duration::from_millis(200));
    bar
}

pub fn spinner(message: &str) -> ProgressBar {
    styled(ProgressBar::new_spinner(), "{spinner} {msg} ({elapsed})", message)
}

pub fn bar(message: &str, steps: usize) -> ProgressBar {
    styled(ProgressBar::new(steps as u64), "{msg} [{bar:30}] {pos}/{len} ({elapsed})", message)
}
