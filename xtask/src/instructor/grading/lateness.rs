//! How late one student's work is.

use casebook::words::counted;

use super::adjust::Given;
use super::assignment::Assignment;
use super::intake::Student;
use super::time::{self, Time};

const DAY: f64 = 24.0 * 60.0 * 60.0;

pub struct Lateness {
    /// Those begun, after any extension. There are none where someone has to look.
    pub days: Option<usize>,
    pub basis: Basis,
    /// For the student: how the days were counted.
    pub account: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Basis {
    Time,
    /// The platform says only that it was late.
    Flag,
    Staff,
    /// Nothing says when it came.
    Nothing,
}

impl Lateness {
    pub fn of(assignment: &Assignment, student: &Student, given: &Given) -> Self {
        let due = platforms_extension(assignment, student, given);
        let extension = given.extension_days.filter(|_| due.is_none() || given.days_late.is_some()).unwrap_or(0.0);
        let extended = match extension {
            0.0 => String::new(),
            1.0 => ", with an extension of 1 day".to_owned(),
            days => format!(", with an extension of {days} days"),
        };
        let counting = |days: f64, basis, account: String| Self {
            days: Some((days - extension).ceil().max(0.0) as usize),
            basis,
            account: account + &extended,
        };
        match (given.days_late, &student.time, assignment.due.map(|usual| due.unwrap_or(Time::At(usual)))) {
            (Some(days), ..) => counting(days, Basis::Staff, "as staff counted".to_owned()),
            (_, Some(Time::At(time)), Some(Time::At(due))) => {
                let account = format!("handed in {}, due {}", time::shown(*time), time::shown(due));
                counting(time.duration_since(due).as_secs() as f64 / DAY, Basis::Time, account)
            }
            (_, Some(Time::Unreadable(text)), Some(_)) => Self::unreadable(text),
            (_, Some(_), Some(Time::Unreadable(text))) => Self::unreadable(&text),
            _ if student.is_late => counting(1.0, Basis::Flag, "marked late by the course platform".to_owned()),
            _ => counting(0.0, Basis::Nothing, String::new()),
        }
    }

    fn unreadable(text: &str) -> Self {
        Self { days: None, basis: Basis::Time, account: format!("the time `{text}` cannot be read for certain") }
    }

    pub fn is_late(&self) -> bool {
        self.days.is_some_and(|days| days > 0)
    }

    /// There are none for work that came in time with nothing to explain.
    pub fn words(&self) -> Option<String> {
        match self.days {
            None => Some(format!("Lateness: {}", self.account)),
            Some(0) if self.basis == Basis::Nothing || !self.account.contains("extension") => None,
            Some(0) => Some(format!("In time: {}", self.account)),
            Some(days) => Some(format!("{} late: {}", counted(days, "day"), self.account)),
        }
    }
}

/// One that staff give a student takes its place. Beside one that is only shared, the longer holds.
fn platforms_extension(assignment: &Assignment, student: &Student, given: &Given) -> Option<Time> {
    let partners = student.shares.as_ref().and_then(|it| it.extended_to.clone());
    let Some(days) = given.extension_days else { return student.extended_to.clone().max(partners) };
    student.extended_to.clone().filter(|time| match (time, assignment.due) {
        _ if given.is_own_extension => false,
        (Time::At(time), Some(usual)) => time.duration_since(usual).as_secs() as f64 / DAY > days,
        _ => true,
    })
}
