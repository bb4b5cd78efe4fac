//! The questions that every course platform answers.

use anyhow::Result;

use super::delivery::Delivery;
use super::identity::Identity;
use super::roster::{Roster, Unmatched};
use crate::formats::sheet::Sheet;

pub trait Platform {
    fn name(&self) -> &'static str;

    /// Reads the name of an entry of a download, if it is in this platform's form.
    fn delivery(&self, name: &str, is_file: bool) -> Option<Delivery>;

    /// Corrects what only all of its deliveries together can tell.
    fn settle(&self, _deliveries: &mut [&mut Delivery]) {}

    /// Corrects who each sender is, from the gradebook. Each comes with the other numbers in its name that could be its id.
    fn identify(&self, _senders: Vec<(&mut Identity, &mut Vec<String>)>, _roster: &Roster) {}

    /// Reads a gradebook, if it is in this platform's form. `column` is the title that the instructor gave.
    fn roster(&self, sheet: &Sheet, column: Option<&str>) -> Result<Option<Roster>>;

    /// Tells an instructor how to know its gradebook, in words that follow "is neither".
    fn form_of_gradebook(&self) -> &'static str;

    /// Makes a student's file in the zip of feedback, or says why they can have none. `entries` are their names in the
    /// download.
    fn feedback(&self, _student: &Identity, _entries: &[String], _page: &Page) -> Result<FeedbackFile> {
        Ok(Err("the platform takes no files in bulk"))
    }

    /// Gives the reason why it gets no feedback unless its own gradebook has vouched for the students.
    fn objection_without_gradebook(&self) -> Option<Unmatched> {
        None
    }

    /// Says whether it shows the feedback on a group's work to every member.
    fn gives_feedback_to_groups(&self) -> bool {
        false
    }

    /// Says whether feedback for `sender` may reach others. `name_in_row` is the name that the gradebook has for that
    /// id.
    fn may_be_a_group(&self, _sender: &Identity, _name_in_row: Option<&str>) -> bool {
        false
    }

    /// Staff have to take this step before they upload the marks of a group's members.
    fn step_for_groups(&self) -> Option<&'static str> {
        None
    }

    fn marks_step(&self) -> &'static str;

    fn feedback_step(&self) -> &'static str {
        "Upload feedback.zip to the platform."
    }

    /// Says whether the times of submission are in its gradebook, and not in its download.
    fn has_times_in_gradebook(&self) -> bool {
        false
    }

    /// Says whether its download says of everyone if they were late.
    fn flags_lateness(&self) -> bool {
        false
    }

    /// Warns an instructor who takes a penalty for lateness.
    fn penalty_warning(&self) -> Option<&'static str> {
        None
    }
}

/// One student's feedback, in two forms.
pub struct Page {
    pub html: String,
    pub text: String,
}

pub(crate) type FeedbackFile = Result<(String, Vec<u8>), Unmatched>;
