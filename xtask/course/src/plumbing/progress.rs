//! Shows progress on stderr. It appears only in a terminal, and leaves nothing behind.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

static IS_HIDDEN: AtomicBool = AtomicBool::new(false);

/// Hides all later progress, for a verb that draws the whole screen itself.
pub fn hide() {
    IS_HIDDEN.store(true, Ordering::Relaxed);
}

fn styled(bar: ProgressBar, template: &str, message: &str) -> ProgressBar {
    if IS_HIDDEN.load(Ordering::Relaxed) {
        return ProgressBar::hidden();
    }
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
