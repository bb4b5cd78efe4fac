//! Turns a panic into a reply that knows where it began.

use std::any::Any;
use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};

use crate::protocol::Reply;

thread_local!(static LOCATION: Cell<String> = const { Cell::new(String::new()) });

/// Panics on this thread are reported as outcomes, so they are not printed too.
pub fn record_on_this_thread() {
    let (this_thread, print) = (std::thread::current().id(), panic::take_hook());
    panic::set_hook(Box::new(move |info| {
        if std::thread::current().id() != this_thread {
            return print(info);
        }
        LOCATION.set(info.location().map(ToString::to_string).unwrap_or_default());
    }));
}

pub fn catch<T>(work: &mut dyn FnMut() -> T) -> Result<T, Reply> {
    LOCATION.take();
    panic::catch_unwind(AssertUnwindSafe(work)).map_err(|payload| reply(&*payload, LOCATION.take()))
}

pub fn reply(payload: &(dyn Any + Send), location: String) -> Reply {
    let text = payload.downcast_ref::<String>().map(String::as_str).or(payload.downcast_ref::<&str>().copied());
    Reply::Panics { message: text.unwrap_or("(the panic carried no text)").to_owned(), location }
}
