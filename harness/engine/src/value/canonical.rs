//! Gives one order to values that differ only in an order which does not count.

use super::pointer::Remaining;
use super::{Number, Value};

pub(super) fn canonical(value: &Value, unordered: &Remaining, number: &dyn Fn(Number) -> Number) -> Value {
    match value {
        Value::Number(original) => Value::Number(number(*original)),
        Value::Array(items) => {
            let items = items.iter().enumerate();
            let mut items: Vec<_> =
                items.map(|(index, item)| canonical(item, &unordered.at_index(index), number)).collect();
            if unordered.ends_here() {
                items.sort_by(Value::order);
            }
            Value::Array(items)
        }
        Value::Object(members) => {
            let mut members: Vec<_> = members
                .iter()
                .map(|(key, member)| (key.clone(), canonical(member, &unordered.at_key(key), number)))
                .collect();
            members.sort_by(|a, b| a.0.cmp(&b.0));
            Value::Object(members)
        }
        _ => value.clone(),
    }
}
