//! How late one student's work is.

use casebook_engine::words::counted;
use jiff::civil::DateTime;

use super::adjustments::Decisions;
use super::assignment::{Assignment, Due};
use crate::formats::time::Time;
use crate::intake::Student;

const MINUTE: f64 = 60.0;
const DAY: f64 = 24.0 * 60.0 * MINUTE;
const GIVE_DAYS: &str = "give their `days_late`";
const GIVE_WORKSHEET: &str = "download the worksheet anew and name it with `--gradebook`, or give their `days_late`";

pub struct Lateness {
    /// These are the days begun, after any extension. There are none where someone has to look.
    pub days: Option<usize>,
    pub basis: Basis,
    /// This tells the student how the days were counted.
    pub(crate) account: String,
    /// This tells staff what to do where there are no days.
    pub remedy: &'static str,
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

/// A student may have several, and the last of them holds.
struct Deadline {
    time: Time,
    extension_days: f64,
}

impl Lateness {
    pub fn of(assignment: &Assignment, student: &Student, decisions: &Decisions) -> Self {
        let extension = decisions.extension_days.unwrap_or(0.0);
        let grace_minutes = assignment.late.map_or(0, |rule| rule.grace_minutes);
        let needs_worksheet = student.platform().is_some_and(|it| it.has_times_in_gradebook());
        match (decisions.days_late, student.time.as_ref().zip(assignment.due)) {
            (Some(days), _) => Self::counting(days, extension, Basis::Staff, "as staff counted"),
            (_, Some((time, due))) => Self::by_time(time, due, &deadlines(due, student, decisions), grace_minutes),
            _ if needs_worksheet && assignment.late.is_some() => {
                Self::unknown("no worksheet says when the work came", GIVE_WORKSHEET)
            }
            _ if student.is_late && grace_minutes > 0 && extension < 1.0 => {
                Self::unknown("the course platform does not say whether the work came within the grace", GIVE_DAYS)
            }
            _ if student.is_late => Self::counting(1.0, extension, Basis::Flag, "marked late by the course platform"),
            _ => Self::counting(0.0, extension, Basis::Nothing, ""),
        }
    }

    /// The worksheet is older than the work, so its time is that of earlier work.
    pub(crate) fn outdated() -> Self {
        Self::unknown("the work has changed, and its time in the worksheet has not", GIVE_WORKSHEET)
    }

    fn by_time(time: &Time, usual: Due, deadlines: &[Deadline], grace_minutes: u32) -> Self {
        let Some(handed_in) = usual.on_its_clock(time) else { return Self::unreadable(time) };
        let days_after = |due: DateTime| {
            // All of the deadline's own minute is in time.
            let allowed = f64::from(59 - due.second()) + f64::from(grace_minutes) * MINUTE;
            (handed_in.duration_since(due).as_secs() as f64 - allowed) / DAY
        };
        let readable = deadlines.iter().filter_map(|it| Some((usual.on_its_clock(&it.time)?, it.extension_days)));
        let last = readable.min_by(|a, b| (days_after(a.0) - a.1).total_cmp(&(days_after(b.0) - b.1)));
        let lateness = last.map(|(due, extension)| {
            let mut account = format!("handed in {}, due {}", Time::At(handed_in), Time::At(due));
            if grace_minutes > 0 {
                account += &format!(" and {} of grace", counted(grace_minutes as usize, "minute"));
            }
            Self::counting(days_after(due), extension, Basis::Time, &account)
        });
        let unreadable = deadlines.iter().find(|it| usual.on_its_clock(&it.time).is_none());
        match lateness {
            Some(lateness) if unreadable.is_none() || !lateness.is_late() => lateness,
            _ => Self::unreadable(unreadable.map_or(time, |it| &it.time)),
        }
    }

    fn counting(days: f64, extension: f64, basis: Basis, account: &str) -> Self {
        let account = match extension {
            0.0 => account.to_owned(),
            1.0 => format!("{account}, with an extension of 1 day"),
            days => format!("{account}, with an extension of {days} days"),
        };
        Self { days: Some((days - extension).ceil().max(0.0) as usize), basis, account, remedy: "" }
    }

    fn unreadable(time: &Time) -> Self {
        let remedy = "give their `days_late`, or name the file as the platform wrote it";
        Self::unknown(&format!("the time `{time}` cannot be read for certain"), remedy)
    }

    fn unknown(account: &str, remedy: &'static str) -> Self {
        Self { days: None, basis: Basis::Time, account: account.to_owned(), remedy }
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

/// An extension from staff counts from the usual deadline, and replaces the platform's extension for the same student.
fn deadlines(usual: Due, student: &Student, decisions: &Decisions) -> Vec<Deadline> {
    let usual = Time::At(usual.time);
    let mut times = vec![student.due.clone().unwrap_or(usual.clone())];
    if !decisions.is_own_extension {
        times.extend(student.extended_to.clone());
    }
    if let Some(shared) = student.shares.as_ref().filter(|it| it.partner.is_some()) {
        times.push(shared.due.clone().unwrap_or(usual.clone()));
        times.extend(shared.extended_to.clone().filter(|_| decisions.extension_days.is_none()));
    }
    let from_staff = decisions.extension_days.map(|extension_days| Deadline { time: usual, extension_days });
    from_staff.into_iter().chain(times.into_iter().map(|time| Deadline { time, extension_days: 0.0 })).collect()
}
