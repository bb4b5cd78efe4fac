//! The parts of `hunt` that run nothing.

mod contract;
mod inputs;
mod patterns;
mod reasons;
mod shrink;

use casebook_engine::value::Value;

fn value(json: impl ToString) -> Value {
    Value::parse(&json.to_string()).unwrap()
}
