//! Gives the two tests that run before and after an ordinary one, and make libtest's executable a worker.
//!
//! They are added to a copy of the file, with names that sort first and last. The first opens the channel and sets the
//! limits. The last can run only if the ordinary test returned, so `exit(0)` is no pass.

use std::panic;
use std::sync::{Mutex, PoisonError};

use casebook_engine::platform;
use casebook_engine::protocol::{Reply, Trace};

use super::channel::{Channel, flush_prints};
use super::panics;
use super::replies::returns;

static CHANNEL: Mutex<Option<Channel>> = Mutex::new(None);
static LAST_PANIC: Mutex<Option<Reply>> = Mutex::new(None);

pub fn before_test() {
    let parent = platform::Parent::current();
    std::thread::spawn(move || {
        parent.wait_until_gone();
        platform::end_worker()
    });
    let Ok(mut channel) = Channel::open() else { platform::end_worker() };
    if channel.receive().is_err() {
        platform::end_worker()
    }
    *CHANNEL.lock().unwrap_or_else(PoisonError::into_inner) = Some(channel);
    panic::set_hook(Box::new(|info| {
        let panic = panics::reply(info.payload(), info.location().map(ToString::to_string).unwrap_or_default());
        let earlier = LAST_PANIC.lock().unwrap_or_else(PoisonError::into_inner).replace(panic);
        if let Some(Reply::Panics { message, location }) = earlier {
            eprintln!("panicked at {location}: {message}");
        }
    }));
}

/// Sends the reply, which shows that the test gave control back. The channel stays open until the process ends.
pub fn after_test() {
    let reply = LAST_PANIC.lock().unwrap_or_else(PoisonError::into_inner).take().unwrap_or_else(|| returns(&()));
    if let Some(channel) = &mut *CHANNEL.lock().unwrap_or_else(PoisonError::into_inner) {
        flush_prints();
        let _ = channel.send(&reply, Trace::InProcess);
    }
}
