//! The numbers that the committee has agreed.

use crate::Cents;

pub const LOAN_DAYS: u32 = 7;
pub const MOST_LOANS: usize = 3;
pub const MOST_RENEWALS: u32 = 2;

/// How long a copy is held, after the day on which it is set aside.
pub const HOLD_DAYS: u32 = 3;

pub const DAILY_FINE: Cents = 50;
pub const DEBT_LIMIT: Cents = 500;

/// How late a loan is when it is written off.
pub const WRITE_OFF_DAYS: u32 = 10;
pub const WRITE_OFF_CHARGE: Cents = 2000;
