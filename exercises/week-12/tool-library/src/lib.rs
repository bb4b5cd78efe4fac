//! Runs the desk of a library that lends tools. The contract is in `README.md`.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub mod candidate;
pub mod never_lost;
pub mod off_the_agenda;
pub mod one_jump;
pub mod repaired;
pub mod stale_release;
pub mod sweeps_holds;
pub mod to_the_back;

/// Days since the desk opened.
pub type Day = u32;
pub type Cents = u64;

/// How many copies of each tool the library starts with.
pub type Stock = BTreeMap<String, u32>;

/// One entry in the desk's log. Where it has two names, they are a member's and then a tool's.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Step {
    Borrow(String, String),
    Renew(String, String),
    Return(String, String),
    Reserve(String, String),
    Cancel(String, String),
    Pay(String, Cents),
    Wait(u32),
    Member(String),
    Tool(String),
}

/// What the desk answers to one step.
#[derive(Debug, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Reply {
    Ok,
    Due(Day),
    Place(usize),
    Owes(Cents),
    Day(Day),
    #[serde(untagged)]
    Member {
        loans: BTreeMap<String, Day>,
        owes: Cents,
    },
    #[serde(untagged)]
    Tool {
        shelf: u32,
        held: BTreeMap<String, Day>,
        queue: Vec<String>,
    },
    #[serde(untagged)]
    Refused(Refusal),
}

/// Why a step was refused.
#[derive(Debug, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Refusal {
    UnknownTool,
    HasOne,
    InDebt,
    TooMany,
    NoneFree,
    NotLent,
    Overdue,
    RenewedTwice,
    Wanted,
    Reserved,
    OnShelf,
    NotReserved,
    TooMuch,
}
