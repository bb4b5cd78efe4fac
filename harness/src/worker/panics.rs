//! Turns a panic into a reply that knows where it began.

use std::any::Any;
use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};

use casebook_engine::protocol::Reply;

thread_local! {
    static IS_CATCHING: Cell<bool> = const { Cell::new(false) };
    static LOCATION: Cell<String> = const { Cell::new(String::new()) };
}

/// A panic on a thread that uses `catch` is reported as an outcome, so it is not printed too.
pub fn record_in_place_of_printing() {
    let print = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        if IS_CATCHING.get() {
            LOCATION.set(info.location().map(ToString::to_string).unwrap_or_default());
        } else {
            print(info);
        }
    }));
}

pub fn catch<T>(work: &mut dyn FnMut() -> T) -> Result<T, Reply> {
    IS_CATCHING.set(true);
    LOCATION.take();
    panic::catch_unwind(AssertUnwindSafe(work)).map_err(|payload| reply(&*payload, LOCATION.take()))
}

pub fn reply(payload: &(dyn Any + Send), location: String) -> Reply {
    let text = payload.downcast_ref::<String>().map(String::as_str).or(payload.downcast_ref::<&str>().copied());
    Reply::Panics { message: text.unwrap_or("(the panic carried no text)").to_owned(), location }
}
