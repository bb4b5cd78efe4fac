pub use casebook_course::reset::Reset;
