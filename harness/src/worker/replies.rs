//! Turns what a function, a check or an `assume` gave into a reply.

use std::fmt::{Debug, Display};

use casebook_engine::protocol::Reply;
use casebook_engine::value::{self, Misfit, UnknownKeys, Value};
use serde::{Deserialize, Serialize};

/// Makes a body's closure `FnOnce`, so that its result may borrow from a `mut` parameter.
pub fn once<R>(body: impl FnOnce() -> R) -> R {
    body()
}

pub(super) fn returns<T: Serialize + ?Sized>(returned: &T) -> Reply {
    written(value::to_json(returned), Reply::Returns)
}

fn written(json: Result<String, value::Unwritable>, reply: fn(String) -> Reply) -> Reply {
    json.map_or_else(|unwritable| Reply::Refused(unwritable.0), reply)
}

/// A body's result. Method lookup on `&&&&Finished` picks the first of the traits below that fits.
pub struct Finished<'a, T>(pub &'a T);

macro_rules! results {
    ($($trait:ident for $receiver:ty, $bound:path => $word:expr;)*) => {$(
        pub trait $trait {
            fn casebook_reply(&self) -> Reply;
        }

        impl<T: Serialize, E: $bound> $trait for $receiver {
            fn casebook_reply(&self) -> Reply {
                match self.0 {
                    Ok(returned) => returns(returned),
                    Err(error) => $word(error),
                }
            }
        }
    )*};
}

results! {
    DisplayedError for &&&Finished<'_, Result<T, E>>, Display => |error: &E| Reply::Error(error.to_string());
    DebuggedError for &&Finished<'_, Result<T, E>>, Debug => |error: &E| Reply::Error(format!("{error:?}"));
    SerializedError for &Finished<'_, Result<T, E>>, Serialize => |error: &E| written(value::to_json(error), Reply::Error);
}

pub trait PlainReturn {
    fn casebook_reply(&self) -> Reply;
}

impl<T: Serialize> PlainReturn for Finished<'_, T> {
    fn casebook_reply(&self) -> Reply {
        returns(self.0)
    }
}

pub fn run_check<'a, I: Deserialize<'a>, O: Deserialize<'a>>(
    check: impl FnOnce(I, O) -> Vec<String>,
    input: &'a Value,
    output: &'a Value,
) -> Result<Reply, Misfit> {
    let input = value::from_value(input, UnknownKeys::Ignore)?;
    Ok(problems(match value::from_value(output, UnknownKeys::Ignore) {
        Ok(output) => Ok(check(input, output)),
        Err(misfit) => Err(misfit),
    }))
}

pub fn run_assume<'a, I: Deserialize<'a>>(covers: impl FnOnce(I) -> bool, input: &'a Value) -> Result<Reply, Misfit> {
    Ok(returns(&covers(value::from_value(input, UnknownKeys::Ignore)?)))
}

fn problems(found: Result<Vec<String>, Misfit>) -> Reply {
    let unreadable = |misfit| vec![format!("the returned value is not of the type that the check reads: {misfit}")];
    returns(&found.unwrap_or_else(unreadable))
}
